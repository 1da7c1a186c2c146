within Modelica.Math.Matrices;
function conditionNumber "The norm of A times that of its inverse"
  extends Modelica.Icons.Function;
  input Real A[:, :];
  input Real p(min = 1) = 2 "Which norm";
  output Real result;
protected
  Real sigma[min(size(A, 1), size(A, 2))] = singularValues(A);
algorithm
  result := if min(sigma) <= 0 then Modelica.Constants.inf elseif p == 2 then max(sigma)/min(sigma) else norm(A,
    p)*norm(inv(A), p);
end conditionNumber;
