within Modelica.Math.Matrices;
function flipLeftRight "The columns from last to first"
  extends Modelica.Icons.Function;
  input Real A[:, :];
  output Real Aflip[size(A, 1), size(A, 2)];
algorithm
  Aflip := A[:, size(A, 2):-1:1];
  annotation(Inline = true);
end flipLeftRight;
