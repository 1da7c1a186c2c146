within Modelica.Math.Matrices;
function nullSpace "Orthonormal columns that span the solutions of A*x = 0"
  extends Modelica.Icons.Function;
  input Real A[:, :];
  output Real Z[size(A, 2), :];
  output Integer nullity = size(A, 2) - rank(A) "Their number";
protected
  Real VT[size(A, 2), size(A, 2)];
algorithm
  (, , VT) := singularValues(A);
  Z := transpose(VT[size(A, 2) - nullity + 1:size(A, 2), :]);
end nullSpace;
