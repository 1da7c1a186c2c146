within Modelica.Math.Matrices;
function rcond "One over the condition number"
  extends Modelica.Icons.Function;
  input Real A[:, size(A, 1)];
  input Boolean inf = false "Whether in the infinity-norm rather than the 1-norm";
  output Real rcond;
  output Integer info "Position of the first zero pivot, or 0";
algorithm
  (, , info) := LU(A);
  rcond := if info > 0 then 0 else 1/conditionNumber(A, if inf then Modelica.Constants.inf else 1);
end rcond;
