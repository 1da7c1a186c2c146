within Modelica.Math.Matrices;
function QR "Orthonormal columns Q and a triangle R with Q*R = A[:, p], by Householder reflections"
  extends Modelica.Icons.Function;
  input Real A[:, :];
  input Boolean pivoting = true "Whether the longest remaining column comes next";
  output Real Q[size(A, 1), size(A, 2)];
  output Real R[size(A, 2), size(A, 2)];
  output Integer p[size(A, 2)] = 1:size(A, 2);
protected
  Integer m = size(A, 1), n = size(A, 2), best;
  Real M[size(A, 1), size(A, 2)] = A, H[size(A, 1), size(A, 1)] = identity(size(A, 1));
  Real v[size(A, 1)];
algorithm
  assert(m >= n, "the matrix has more columns than rows");
  for k in 1:n loop
    best := k;
    for j in k + 1:(if pivoting then n else k) loop
      if M[k:m, j]*M[k:m, j] > M[k:m, best]*M[k:m, best] then
        best := j;
      end if;
    end for;
    M[:, {k, best}] := M[:, {best, k}];
    p[{k, best}] := p[{best, k}];
    v := cat(1, zeros(k - 1), M[k:m, k]);
    if sum(abs(v[k + 1:m])) > 0 then
      v[k] := v[k] + (if v[k] < 0 then -1 else 1)*sqrt(v*v);
      M := M - outerProduct(2*v/(v*v), v*M);
      H := H - outerProduct(H*v, 2*v/(v*v));
    end if;
  end for;
  Q := H[:, 1:n];
  R := {{if j < i then 0 else M[i, j] for j in 1:n} for i in 1:n};
end QR;
