within Modelica.Math.Matrices;
function LU "Triangular factors by elimination with row swaps"
  extends Modelica.Icons.Function;
  input Real A[:, :];
  output Real LU[size(A, 1), size(A, 2)] = A "Both factors, without the lower one's diagonal of ones";
  output Integer pivots[min(size(A, 1), size(A, 2))] "The row that each was swapped with";
  output Integer info "Position of the first zero pivot, or 0";
external "FORTRAN 77" dgetrf(size(A, 1), size(A, 2), LU, size(A, 1), pivots, info);
end LU;
