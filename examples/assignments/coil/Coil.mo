model Coil "An inductance with the resistance of its wire"
  parameter Real L(unit = "H") = 1;
  parameter Real R(unit = "Ohm") = 1;
  Modelica.Electrical.Analog.Interfaces.Pin p, n;
equation
  p.i + n.i = 0;
  p.v - n.v = R*p.i; // Complete this line.
end Coil;
