within Modelica.Math.Matrices;
function eigenValueMatrix "The real block-diagonal matrix that has these eigenvalues"
  extends Modelica.Icons.Function;
  input Real eigenValues[:, 2];
  output Real J[size(eigenValues, 1), size(eigenValues, 1)] = diagonal(eigenValues[:, 1]);
protected
  Integer k = 1;
algorithm
  while k < size(J, 1) loop
    J[k, k + 1] := eigenValues[k, 2];
    J[k + 1, k] := -eigenValues[k, 2];
    k := k + (if eigenValues[k, 2] == 0 then 1 else 2);
  end while;
end eigenValueMatrix;
