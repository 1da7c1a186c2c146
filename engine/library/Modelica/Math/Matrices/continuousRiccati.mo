within Modelica.Math.Matrices;
function continuousRiccati "Solves A'*X + X*A - X*B*inv(R)*B'*X + Q = 0, as for an optimal regulator"
  extends Modelica.Icons.Function;
  input Real A[:, size(A, 1)];
  input Real B[size(A, 1), :];
  input Real R[size(B, 2), size(B, 2)] = identity(size(B, 2)) "Weights of the inputs";
  input Real Q[size(A, 1), size(A, 1)] = identity(size(A, 1)) "Weights of the states";
  input Boolean refine = false "Accepted for compatibility; it has no effect here";
  output Real X[size(A, 1), size(A, 1)];
protected
  Real G[size(A, 1), size(A, 1)] = B*solve2(R, transpose(B));
  Real shift = 2*norm(A, 1) + sqrt(norm(G, 1)*norm(Q, 1)) "Beyond every eigenvalue of A";
  Real S[size(A, 1), size(A, 1)] = inv(A - shift*identity(size(A, 1)));
  Real W[size(A, 1), size(A, 1)] = inv(A - shift*identity(size(A, 1)) + G*transpose(S)*Q);
algorithm
  // Cayley's transform turns it into a sampled problem with the same solution.
  X := Internal.doubling(identity(size(A, 1)) + 2*shift*W, 2*shift*S*G*transpose(W), 2*shift*transpose(W)*Q*S);
end continuousRiccati;
