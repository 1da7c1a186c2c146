within Modelica.Math.Matrices;
function hessenberg "The form H = U'*A*U that is zero below its first subdiagonal"
  extends Modelica.Icons.Function;
  input Real A[:, size(A, 1)];
  output Real H[size(A, 1), size(A, 1)], U[size(A, 1), size(A, 1)];
protected
  Real tau[max(size(A, 1) - 1, 0)];
algorithm
  (H, tau) := Internal.dgehrd(A);
  U := Internal.dorghr(H, tau);
  H := {{if j < i - 1 then 0 else H[i, j] for j in 1:size(A, 1)} for i in 1:size(A, 1)};
end hessenberg;
