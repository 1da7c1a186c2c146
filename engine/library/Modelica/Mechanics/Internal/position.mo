within Modelica.Mechanics.Internal;
function position "The first of a position, its speed and its acceleration, which are taken as its derivatives"
  extends Modelica.Icons.Function;
  input Real motion[3];
  input Real t "Time";
  output Real y;
algorithm
  y := motion[1];
  annotation(derivative(noDerivative = motion) = speed, Inline = false);
end position;
