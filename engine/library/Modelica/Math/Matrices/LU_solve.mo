within Modelica.Math.Matrices;
function LU_solve "Solves A*x = b from the factors of A"
  extends Modelica.Icons.Function;
  input Real LU[:, size(LU, 1)];
  input Integer pivots[size(LU, 1)];
  input Real b[size(LU, 1)];
  output Real x[size(b, 1)];
algorithm
  x := vector(LU_solve2(LU, pivots, matrix(b)));
end LU_solve;
