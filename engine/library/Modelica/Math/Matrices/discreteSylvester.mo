within Modelica.Math.Matrices;
function discreteSylvester "Solves A*X*B + sgn*X = C"
  extends Modelica.Icons.Function;
  input Real A[:, size(A, 1)];
  input Real B[:, size(B, 1)];
  input Real C[size(A, 1), size(B, 2)];
  input Boolean AisHess = false "Accepted for compatibility; it has no effect here";
  input Boolean BTisSchur = false "Likewise";
  input Integer sgn = 1;
  output Real X[size(A, 1), size(B, 2)];
algorithm
  X := Internal.solveByRows(Internal.kronecker(A, transpose(B)) + sgn*identity(size(A, 1)*size(B, 1)), C);
end discreteSylvester;
