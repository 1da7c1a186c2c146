within Modelica.Math.Matrices;
function realSchur "The form S = QZ'*A*QZ that is triangular but for blocks of two rows"
  extends Modelica.Icons.Function;
  input Real A[:, size(A, 1)];
  output Real S[size(A, 1), size(A, 1)], QZ[size(A, 1), size(A, 1)];
  output Real alphaReal[size(A, 1)] "Real parts of the eigenvalues";
  output Real alphaImag[size(A, 1)] "Their imaginary parts";
protected
  Integer info;
algorithm
  (S, QZ, alphaReal, alphaImag, info) := Internal.dgees(A);
  assert(info == 0, "the eigenvalues did not converge");
end realSchur;
