within Modelica.Math.Matrices;
function integralExpT "Samples der(x) = A*x + B*u for an input that changes steadily"
  extends Modelica.Icons.Function;
  input Real A[:, size(A, 1)];
  input Real B[size(A, 1), :];
  input Real T = 1 "Time between samples";
  output Real phi[size(A, 1), size(A, 1)] "From the state to the next";
  output Real gamma[size(A, 1), size(B, 2)] "From the input to the next state";
  output Real gamma1[size(A, 1), size(B, 2)] "From the input's rate to the next state";
protected
  Integer n = size(A, 1), m = size(B, 2);
  Real F[size(A, 1) + 2*size(B, 2), size(A, 1) + 2*size(B, 2)];
algorithm
  F := exp([A, B, zeros(n, m); zeros(m, n + m), identity(m); zeros(m, n + 2*m)], T);
  phi := F[1:n, 1:n];
  gamma := F[1:n, n + 1:n + m];
  gamma1 := F[1:n, n + m + 1:n + 2*m];
end integralExpT;
