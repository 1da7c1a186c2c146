within Modelica.Electrical.Analog.Interfaces;
partial model VoltageControlled "A switch that watches the potential of a pin"
  parameter SI.Voltage level = 0.5 "Potential at which it switches";
  Pin control "The pin that it watches" annotation(Placement(transformation(extent = {{-10, 90}, {10, 110}})));
equation
  control.i = 0;
  annotation(Icon(graphics = {
    Line(points = {{0, 100}, {0, 24}}, color = {24, 100, 200}, pattern = LinePattern.Dash)}));
end VoltageControlled;
