model Consensus "Each state moves towards half of the mean of all, through a full matrix"
  parameter Integer n = 2000;
  parameter Real A[n, n] = fill(1/(2*n), n, n) - identity(n);
  Real x[n](start = {i/n for i in 1:n}, each fixed = true);
equation
  der(x) = A*x;
end Consensus;
