within Modelica.Math.Matrices;
function LU_solve2 "Solves A*X = B from the factors of A"
  extends Modelica.Icons.Function;
  input Real LU[:, size(LU, 1)];
  input Integer pivots[size(LU, 1)];
  input Real B[size(LU, 1), :];
  output Real X[size(B, 1), size(B, 2)] = B;
protected
  Integer n = size(LU, 1);
algorithm
  for k in 1:n loop
    X[{k, pivots[k]}, :] := X[{pivots[k], k}, :];
  end for;
  for k in 2:n loop
    X[k, :] := X[k, :] - LU[k, 1:k - 1]*X[1:k - 1, :];
  end for;
  for k in n:-1:1 loop
    assert(abs(LU[k, k]) > 0, "the matrix is singular");
    X[k, :] := (X[k, :] - LU[k, k + 1:n]*X[k + 1:n, :])/LU[k, k];
  end for;
end LU_solve2;
