within Modelica.Math.Matrices;
function continuousSylvester "Solves A*X + X*B = C"
  extends Modelica.Icons.Function;
  input Real A[:, size(A, 1)];
  input Real B[:, size(B, 1)];
  input Real C[size(A, 1), size(B, 2)];
  output Real X[size(A, 1), size(B, 2)];
algorithm
  X := Internal.solveByRows(Internal.kronecker(A, identity(size(B, 1))) + Internal.kronecker(identity(size(A, 1)),
    transpose(B)), C);
end continuousSylvester;
