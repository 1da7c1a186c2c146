within Modelica.Math.Matrices;
function eigenValues "Eigenvalues and eigenvectors"
  extends Modelica.Icons.Function;
  input Real A[:, size(A, 1)];
  output Real eigenvalues[size(A, 1), 2] "Rows of real and imaginary part";
  output Real eigenvectors[size(A, 1), size(A, 1)]
    "Columns; a complex pair has its real and imaginary parts side by side";
protected
  Real re[size(A, 1)], im[size(A, 1)];
  Integer info;
algorithm
  (re, im, eigenvectors, info) := Internal.dgeev(A);
  assert(info == 0, "the eigenvalues did not converge");
  eigenvalues := [re, im];
end eigenValues;
