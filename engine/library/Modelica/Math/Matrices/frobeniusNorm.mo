within Modelica.Math.Matrices;
function frobeniusNorm "Root of the sum of the squares"
  extends Modelica.Icons.Function;
  input Real A[:, :];
  output Real result;
algorithm
  result := sqrt(sum(A .* A));
end frobeniusNorm;
