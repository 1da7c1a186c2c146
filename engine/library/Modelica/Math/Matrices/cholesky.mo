within Modelica.Math.Matrices;
function cholesky "The triangle H with H'*H = A"
  extends Modelica.Icons.Function;
  input Real A[:, size(A, 1)];
  input Boolean upper = true "False for the lower triangle, with H*H' = A";
  output Real H[size(A, 1), size(A, 1)];
protected
  Integer info;
algorithm
  (H, info) := Internal.dpotrf(if upper then A else transpose(A));
  assert(info == 0, "the matrix is not positive definite");
  H := {{if j < i then 0 else H[i, j] for j in 1:size(A, 1)} for i in 1:size(A, 1)};
  H := if upper then H else transpose(H);
end cholesky;
