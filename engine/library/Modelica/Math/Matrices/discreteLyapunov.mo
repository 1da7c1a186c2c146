within Modelica.Math.Matrices;
function discreteLyapunov "Solves A'*X*A + sgn*X = C"
  extends Modelica.Icons.Function;
  input Real A[:, size(A, 1)];
  input Real C[size(A, 1), size(A, 1)];
  input Boolean ATisSchur = false "Accepted for compatibility; it has no effect here";
  input Integer sgn = 1;
  output Real X[size(A, 1), size(A, 1)];
algorithm
  X := discreteSylvester(transpose(A), A, C, sgn = sgn);
end discreteLyapunov;
