within Modelica.Electrical.Analog.Sources;
model SupplyVoltage "Two constant voltages either side of a common pin"
  parameter SI.Voltage Vps = 15 "Potential of pin_p over the common pin";
  parameter SI.Voltage Vns = -15 "Potential of pin_n over it";
  Interfaces.PositivePin pin_p "Upper supply" annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
  Interfaces.NegativePin pin_n "Lower supply" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
  Interfaces.NegativePin ground "The common pin" annotation(Placement(transformation(extent = {{-10, -10}, {10, 10}})));
equation
  pin_p.v = ground.v + Vps;
  pin_n.v = ground.v + Vns;
  ground.i = -pin_p.i - pin_n.i;
  annotation(Icon(graphics = {
    Line(points = {{-100, 0}, {-60, 0}}, color = {24, 100, 200}),
    Line(points = {{-40, 0}, {40, 0}}, color = {24, 100, 200}),
    Line(points = {{60, 0}, {100, 0}}, color = {24, 100, 200}),
    Line(points = {{-60, 45}, {-60, -45}}, color = {24, 100, 200}, thickness = 0.5),
    Line(points = {{-40, 20}, {-40, -20}}, color = {24, 100, 200}, thickness = 0.5),
    Line(points = {{40, 45}, {40, -45}}, color = {24, 100, 200}, thickness = 0.5),
    Line(points = {{60, 20}, {60, -20}}, color = {24, 100, 200}, thickness = 0.5),
    Text(extent = {{-150, 56}, {150, 92}}, textString = "%name", textColor = {45, 55, 72})}));
end SupplyVoltage;
