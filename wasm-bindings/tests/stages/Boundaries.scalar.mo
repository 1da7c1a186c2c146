model Boundaries "Boundary conditions cut a family's domain"
  parameter Integer n = 1000;
  Real x[n], y[n];
equation
  for i in 1:n loop
    der(x[i]) = x[min(i + 1, n)] - (if i == 1 then 0 else x[i - 1]);
  end for;
  y = cat(1, {0}, x[2:n] - x[1:n - 1]);
end Boundaries;
