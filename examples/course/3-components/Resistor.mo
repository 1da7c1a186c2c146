model Resistor "Ohm's law between two pins"
  import Modelica.Electrical.Analog.Interfaces.Pin;
  parameter Real R(unit = "Ohm");
  Pin p, n;
  Real v(unit = "V") = p.v - n.v;
equation
  p.i + n.i = 0;
  p.v - n.v = R*p.i;
end Resistor;
