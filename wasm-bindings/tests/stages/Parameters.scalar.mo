model Parameters "Zeros in arrays fold, and the rest stays tunable"
  parameter Real L = 2, r[3] = {0, L, 0};
  parameter Integer n = 3;
  Real x = r*{sin(time), cos(time), time} + (if L > 1 then n else 0);
end Parameters;
