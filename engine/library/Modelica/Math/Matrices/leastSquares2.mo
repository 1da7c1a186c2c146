within Modelica.Math.Matrices;
function leastSquares2 "The smallest X that brings A*X nearest to B"
  extends Modelica.Icons.Function;
  input Real A[:, :];
  input Real B[size(A, 1), :];
  input Real rcond = 100*Modelica.Constants.eps "Singular values below this share of the greatest count as zero";
  output Real X[size(A, 2), size(B, 2)] = zeros(size(A, 2), size(B, 2));
  output Integer rank = 0;
protected
  Real sigma[min(size(A, 1), size(A, 2))];
  Real U[size(A, 1), size(A, 1)], VT[size(A, 2), size(A, 2)];
algorithm
  (sigma, U, VT) := singularValues(A);
  for k in 1:size(sigma, 1) loop
    if sigma[k] > rcond*sigma[1] then
      X := X + outerProduct(VT[k, :], U[:, k]*B)/sigma[k];
      rank := k;
    end if;
  end for;
end leastSquares2;
