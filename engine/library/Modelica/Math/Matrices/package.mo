within Modelica.Math;
package Matrices "Functions of square matrices"
  extends Modelica.Icons.FunctionsPackage;

  function solve2 "Solves A*X = B by Gauss-Jordan elimination with row pivoting"
    extends Modelica.Icons.Function;
    input Real A[:, size(A, 1)];
    input Real B[size(A, 1), :];
    output Real X[size(B, 1), size(B, 2)];
  protected
    Integer n = size(A, 1);
    Real M[size(A, 1), size(A, 1) + size(B, 2)] = [A, B];
    Real row[size(A, 1) + size(B, 2)];
    Integer pivot;
  algorithm
    for k in 1:n loop
      pivot := k;
      for i in k + 1:n loop
        if abs(M[i, k]) > abs(M[pivot, k]) then
          pivot := i;
        end if;
      end for;
      assert(abs(M[pivot, k]) > 0, "the matrix is singular");
      row := M[pivot, :]/M[pivot, k];
      M[pivot, :] := M[k, :];
      for i in 1:n loop
        M[i, :] := if i == k then row else M[i, :] - M[i, k]*row;
      end for;
    end for;
    X := M[:, n + 1:n + size(B, 2)];
  end solve2;

  function solve "Solves A*x = b"
    extends Modelica.Icons.Function;
    input Real A[:, size(A, 1)];
    input Real b[size(A, 1)];
    output Real x[size(b, 1)];
  algorithm
    x := vector(solve2(A, matrix(b)));
  end solve;

  function inv "Inverse of a matrix"
    extends Modelica.Icons.Function;
    input Real A[:, size(A, 1)];
    output Real invA[size(A, 1), size(A, 1)];
  algorithm
    invA := solve2(A, identity(size(A, 1)));
  end inv;

  function trace "Sum of the diagonal"
    extends Modelica.Icons.Function;
    input Real A[:, size(A, 1)];
    output Real result;
  algorithm
    result := sum(A[i, i] for i in 1:size(A, 1));
    annotation(Inline = true);
  end trace;
end Matrices;
