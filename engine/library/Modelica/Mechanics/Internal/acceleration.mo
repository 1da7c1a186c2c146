within Modelica.Mechanics.Internal;
function acceleration "Derivative of speed"
  extends Modelica.Icons.Function;
  input Real motion[3];
  input Real t, der_t, der2_t;
  output Real y;
algorithm
  y := motion[3];
end acceleration;
