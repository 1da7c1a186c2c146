within Modelica.Mechanics.Internal;
function speed "Derivative of position"
  extends Modelica.Icons.Function;
  input Real motion[3];
  input Real t, der_t;
  output Real y;
algorithm
  y := motion[2];
  annotation(derivative(noDerivative = motion, order = 2) = acceleration, Inline = false);
end speed;
