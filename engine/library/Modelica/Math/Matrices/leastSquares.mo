within Modelica.Math.Matrices;
function leastSquares "The smallest x that brings A*x nearest to b"
  extends Modelica.Icons.Function;
  input Real A[:, :];
  input Real b[size(A, 1)];
  input Real rcond = 100*Modelica.Constants.eps "Singular values below this share of the greatest count as zero";
  output Real x[size(A, 2)];
  output Integer rank;
protected
  Real X[size(A, 2), 1];
algorithm
  (X, rank) := leastSquares2(A, matrix(b), rcond);
  x := X[:, 1];
end leastSquares;
