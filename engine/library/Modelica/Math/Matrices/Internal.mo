within Modelica.Math.Matrices;
package Internal "Calls of the engine's LAPACK routines"
  extends Modelica.Icons.InternalPackage;

  function dgeev "Eigenvalues and right eigenvectors"
    extends Modelica.Icons.Function;
    input Real A[:, size(A, 1)];
    output Real re[size(A, 1)], im[size(A, 1)];
    output Real vectors[size(A, 1), size(A, 1)];
    output Integer info;
  protected
    Integer n = size(A, 1);
    Real copy[size(A, 1), size(A, 1)] = A;
    Real left[1, 1], work[4*size(A, 1)];
  external "FORTRAN 77" dgeev("N", "V", n, copy, n, re, im, left, 1, vectors, n, work, size(work, 1), info);
  end dgeev;

  function dgesvd "Singular value decomposition"
    extends Modelica.Icons.Function;
    input Real A[:, :];
    output Real sigma[min(size(A, 1), size(A, 2))];
    output Real U[size(A, 1), size(A, 1)] = identity(size(A, 1));
    output Real VT[size(A, 2), size(A, 2)] = identity(size(A, 2));
    output Integer info;
  protected
    Integer m = size(A, 1), n = size(A, 2);
    Real copy[size(A, 1), size(A, 2)] = A;
    Real work[5*(size(A, 1) + size(A, 2))];
  external "FORTRAN 77" dgesvd("A", "A", m, n, copy, m, sigma, U, m, VT, n, work, size(work, 1), info);
  end dgesvd;

  function dpotrf "Cholesky factor, in the upper triangle"
    extends Modelica.Icons.Function;
    input Real A[:, size(A, 1)];
    output Real H[size(A, 1), size(A, 1)] = A;
    output Integer info;
  external "FORTRAN 77" dpotrf("U", size(A, 1), H, size(A, 1), info);
  end dpotrf;

  function dgehrd "Hessenberg form, packed with its reflectors"
    extends Modelica.Icons.Function;
    input Real A[:, size(A, 1)];
    output Real packed[size(A, 1), size(A, 1)] = A;
    output Real tau[max(size(A, 1) - 1, 0)];
  protected
    Integer n = size(A, 1), info;
    Real work[size(A, 1)];
  external "FORTRAN 77" dgehrd(n, 1, n, packed, n, tau, work, n, info);
  end dgehrd;

  function dorghr "The product of those reflectors"
    extends Modelica.Icons.Function;
    input Real A[:, size(A, 1)];
    input Real tau[:];
    output Real U[size(A, 1), size(A, 1)] = A;
  protected
    Integer n = size(A, 1), info;
    Real work[size(A, 1)];
  external "FORTRAN 77" dorghr(n, 1, n, U, n, tau, work, n, info);
  end dorghr;

  function dgees "Real Schur form"
    extends Modelica.Icons.Function;
    input Real A[:, size(A, 1)];
    output Real S[size(A, 1), size(A, 1)] = A;
    output Real Z[size(A, 1), size(A, 1)];
    output Real re[size(A, 1)], im[size(A, 1)];
    output Integer info;
  protected
    Integer n = size(A, 1), sorted;
    Real work[3*size(A, 1)];
    Boolean flags[size(A, 1)];
  external "FORTRAN 77" dgees("V", "N", 0, n, S, n, sorted, re, im, Z, n, work, size(work, 1), flags, info);
  end dgees;

  function kronecker "Every element of A times the whole of B"
    extends Modelica.Icons.Function;
    input Real A[:, :], B[:, :];
    output Real K[size(A, 1)*size(B, 1), size(A, 2)*size(B, 2)];
  algorithm
    for i in 1:size(A, 1), j in 1:size(A, 2) loop
      K[(i - 1)*size(B, 1) + 1:i*size(B, 1), (j - 1)*size(B, 2) + 1:j*size(B, 2)] := A[i, j]*B;
    end for;
  end kronecker;

  function dgesv "Solution of a square system"
    extends Modelica.Icons.Function;
    input Real A[:, size(A, 1)];
    input Real b[size(A, 1)];
    output Real x[size(A, 1)] = b;
    output Integer info;
  protected
    Integer n = size(A, 1), pivots[size(A, 1)];
    Real copy[size(A, 1), size(A, 1)] = A;
  external "FORTRAN 77" dgesv(n, 1, copy, n, pivots, x, n, info);
  end dgesv;

  function solveByRows "The matrix whose rows, end to end, K takes to those of C"
    extends Modelica.Icons.Function;
    input Real K[:, :], C[:, :];
    output Real X[size(C, 1), size(C, 2)];
  protected
    Integer n = size(C, 2), info;
    Real x[size(K, 1)];
  algorithm
    (x, info) := dgesv(K, {C[div(k, n) + 1, mod(k, n) + 1] for k in 0:size(K, 1) - 1});
    assert(info == 0, "the matrix equation has no unique solution");
    X := {x[(i - 1)*n + 1:i*n] for i in 1:size(C, 1)};
  end solveByRows;

  function doubling "The stabilizing solution of X = H + A' X inv(I + G X) A, by the structured doubling algorithm"
    extends Modelica.Icons.Function;
    input Real A[:, size(A, 1)];
    input Real G[size(A, 1), size(A, 1)], H[size(A, 1), size(A, 1)];
    output Real X[size(A, 1), size(A, 1)] = H;
  protected
    Real a[size(A, 1), size(A, 1)] = A, g[size(A, 1), size(A, 1)] = G;
    Real W[size(A, 1), size(A, 1)];
  algorithm
    for step in 1:100 loop
      W := inv(identity(size(A, 1)) + g*X);
      X := X + transpose(a)*X*W*a;
      g := g + a*W*g*transpose(a);
      a := a*W*a;
      if not (max(abs(a)) > 1e-16 and max(abs(a)) < 1e100) then
        break;
      end if;
    end for;
    assert(max(abs(a)) <= 1e-16,
      "found no stabilizing solution: B must reach, and Q must weigh, every mode that is not stable");
    X := (X + transpose(X))/2;
  end doubling;
end Internal;
