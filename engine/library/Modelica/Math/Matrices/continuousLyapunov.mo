within Modelica.Math.Matrices;
function continuousLyapunov "Solves X*A + A'*X = C"
  extends Modelica.Icons.Function;
  input Real A[:, size(A, 1)];
  input Real C[size(A, 1), size(A, 1)];
  output Real X[size(A, 1), size(A, 1)];
algorithm
  X := continuousSylvester(transpose(A), A, C);
end continuousLyapunov;
