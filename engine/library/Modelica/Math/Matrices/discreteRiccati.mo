within Modelica.Math.Matrices;
function discreteRiccati "Solves A'*X*A - X - A'*X*B*inv(R + B'*X*B)*B'*X*A + Q = 0, as for a sampled optimal regulator"
  extends Modelica.Icons.Function;
  input Real A[:, size(A, 1)];
  input Real B[size(A, 1), :];
  input Real R[size(B, 2), size(B, 2)] = identity(size(B, 2)) "Weights of the inputs";
  input Real Q[size(A, 1), size(A, 1)] = identity(size(A, 1)) "Weights of the states";
  input Boolean refine = false "Accepted for compatibility; it has no effect here";
  output Real X[size(A, 1), size(A, 1)];
protected
  Real G[size(A, 1), size(A, 1)] = B*solve2(R, transpose(B));
algorithm
  X := Internal.doubling(A, G, Q);
end discreteRiccati;
