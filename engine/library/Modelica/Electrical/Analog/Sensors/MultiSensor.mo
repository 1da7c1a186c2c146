within Modelica.Electrical.Analog.Sensors;
model MultiSensor "A voltmeter, an ammeter and a wattmeter in one"
  extends Modelica.Icons.RoundSensor;
  Interfaces.PositivePin pc "Where the current enters"
    annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
  Interfaces.NegativePin nc "Where it leaves" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
  Interfaces.PositivePin pv "Positive pin for the voltage"
    annotation(Placement(transformation(extent = {{-10, 90}, {10, 110}})));
  Interfaces.NegativePin nv "Negative pin for the voltage"
    annotation(Placement(transformation(extent = {{-10, -110}, {10, -90}})));
  RealOutput i(unit = "A") = pc.i "Current"
    annotation(Placement(transformation(origin = {-60, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  RealOutput v(unit = "V") = pv.v - nv.v "Voltage"
    annotation(Placement(transformation(origin = {60, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  RealOutput power(unit = "W") = v*i "Their product"
    annotation(Placement(transformation(origin = {-110, -60}, extent = {{-10, -10}, {10, 10}}, rotation = 180)));
equation
  nc.v = pc.v;
  nc.i = -i;
  {pv.i, nv.i} = {0, 0};
  annotation(Icon(graphics = {
    Line(points = {{-100, 0}, {-70, 0}}, color = {24, 100, 200}),
    Line(points = {{70, 0}, {100, 0}}, color = {24, 100, 200}),
    Line(points = {{0, 70}, {0, 100}}, color = {24, 100, 200}),
    Line(points = {{0, -70}, {0, -100}}, color = {24, 100, 200}),
    Line(points = {{-60, -36}, {-60, -100}}, color = {52, 64, 140}),
    Line(points = {{60, -36}, {60, -100}}, color = {52, 64, 140}),
    Line(points = {{-60, -60}, {-100, -60}}, color = {52, 64, 140}),
    Text(extent = {{-45, -55}, {45, -20}}, textString = "A V W", textColor = {24, 100, 200}),
    Text(extent = {{-150, 112}, {150, 148}}, textString = "%name", textColor = {45, 55, 72})}));
end MultiSensor;
