within Modelica.Math.Matrices;
function exp "The exponential of A*T, by scaling, a Taylor series and squaring"
  extends Modelica.Icons.Function;
  input Real A[:, size(A, 1)];
  input Real T = 1;
  output Real phi[size(A, 1), size(A, 1)];
protected
  Integer halvings = integer(ceil(.log(max(2*norm(A*T, 1), 1))/(.log(2))));
  Real small[size(A, 1), size(A, 1)] = A*T/2^halvings;
algorithm
  // The identity is added last, so that slow modes beside fast ones are not rounded away.
  phi := zeros(size(A, 1), size(A, 1));
  for k in 16:-1:1 loop
    phi := (small + small*phi)/k;
  end for;
  for k in 1:halvings loop
    phi := 2*phi + phi*phi;
  end for;
  phi := phi + identity(size(A, 1));
end exp;
