within Modelica.Math.Matrices;
function norm "The 1-norm, 2-norm or infinity-norm"
  extends Modelica.Icons.Function;
  input Real A[:, :];
  input Real p(min = 1) = 2;
  output Real result;
algorithm
  assert(p == 1 or p == 2 or p >= Modelica.Constants.inf, "p must be 1, 2 or Modelica.Constants.inf");
  result := if p == 2 then max(singularValues(A)) elseif p == 1 then max(ones(size(A, 1))*abs(A))
    else max(abs(A)*ones(size(A, 2)));
end norm;
