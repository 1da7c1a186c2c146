within Modelica.Math.Matrices;
function equalityLeastSquares "The x that brings A*x nearest to a while B*x = b"
  extends Modelica.Icons.Function;
  input Real A[:, :];
  input Real a[size(A, 1)];
  input Real B[:, size(A, 2)];
  input Real b[size(B, 1)];
  output Real x[size(A, 2)];
protected
  Real Z[size(A, 2), size(A, 2) - size(B, 1)];
algorithm
  assert(rank(B) == size(B, 1), "the rows of B must be independent");
  x := leastSquares(B, b);
  if size(Z, 2) > 0 then
    Z := nullSpace(B);
    x := x + Z*leastSquares(A*Z, a - A*x);
  end if;
end equalityLeastSquares;
