within Modelica.Math.Matrices;
function det "Determinant"
  extends Modelica.Icons.Function;
  input Real A[:, size(A, 1)];
  output Real result;
protected
  Real factors[size(A, 1), size(A, 1)];
  Integer pivots[size(A, 1)];
algorithm
  (factors, pivots) := LU(A);
  result := product(if pivots[k] == k then factors[k, k] else -factors[k, k] for k in 1:size(A, 1));
end det;
