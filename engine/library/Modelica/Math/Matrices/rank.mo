within Modelica.Math.Matrices;
function rank "Number of independent rows"
  extends Modelica.Icons.Function;
  input Real A[:, :];
  input Real eps = 0 "Singular values up to this count as zero; 0 for the rounding error";
  output Integer result;
protected
  Real sigma[min(size(A, 1), size(A, 2))] = singularValues(A);
algorithm
  result := sum(if s > (if eps > 0 then eps else max(size(A))*sigma[1]*Modelica.Constants.eps) then 1
    else 0 for s in sigma);
end rank;
