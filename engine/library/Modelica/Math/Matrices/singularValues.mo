within Modelica.Math.Matrices;
function singularValues "The decomposition A = U*diagonal(sigma)*VT"
  extends Modelica.Icons.Function;
  input Real A[:, :];
  output Real sigma[min(size(A, 1), size(A, 2))] "Greatest first";
  output Real U[size(A, 1), size(A, 1)];
  output Real VT[size(A, 2), size(A, 2)];
protected
  Integer info;
algorithm
  (sigma, U, VT, info) := Internal.dgesvd(A);
  assert(info == 0, "the singular values did not converge");
end singularValues;
