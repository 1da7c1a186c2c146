within Modelica.Electrical.Analog;
package Sensors "Ideal meters"
  extends Modelica.Icons.SensorsPackage;

  model PotentialSensor "Potential of a pin"
    extends Modelica.Icons.RoundSensor;
    Interfaces.PositivePin p "The pin to watch"
      annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
    RealOutput phi(unit = "V") = p.v "Its potential"
      annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
  equation
    p.i = 0;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {-70, 0}}, color = {24, 100, 200}),
      Line(points = {{70, 0}, {100, 0}}, color = {52, 64, 140}),
      Text(extent = {{-150, 78}, {150, 114}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-50, -58}, {50, -16}}, textString = "V", textColor = {24, 100, 200})}));
  end PotentialSensor;

  model VoltageSensor "A voltmeter"
    extends Modelica.Icons.RoundSensor;
    Interfaces.PositivePin p "Positive pin" annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
    Interfaces.NegativePin n "Negative pin" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
    RealOutput v(unit = "V") = p.v - n.v "Potential of p less that of n"
      annotation(Placement(transformation(origin = {0, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  equation
    p.i = 0;
    n.i = 0;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {-70, 0}}, color = {24, 100, 200}),
      Line(points = {{70, 0}, {100, 0}}, color = {24, 100, 200}),
      Line(points = {{0, -70}, {0, -100}}, color = {52, 64, 140}),
      Text(extent = {{-150, 78}, {150, 114}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-50, -58}, {50, -16}}, textString = "V", textColor = {24, 100, 200})}));
  end VoltageSensor;

  model CurrentSensor "An ammeter"
    extends Modelica.Icons.RoundSensor;
    Interfaces.PositivePin p "Positive pin" annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
    Interfaces.NegativePin n "Negative pin" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
    RealOutput i(unit = "A") = p.i "Current from p to n"
      annotation(Placement(transformation(origin = {0, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  equation
    n.v = p.v;
    n.i = -i;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {-70, 0}}, color = {24, 100, 200}),
      Line(points = {{70, 0}, {100, 0}}, color = {24, 100, 200}),
      Line(points = {{0, -70}, {0, -100}}, color = {52, 64, 140}),
      Text(extent = {{-150, 78}, {150, 114}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-50, -58}, {50, -16}}, textString = "A", textColor = {24, 100, 200})}));
  end CurrentSensor;

  model PowerSensor "A wattmeter"
    extends Modelica.Icons.RoundSensor;
    Interfaces.PositivePin pc "Where the current enters"
      annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
    Interfaces.NegativePin nc "Where it leaves" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
    Interfaces.PositivePin pv "Positive pin for the voltage"
      annotation(Placement(transformation(extent = {{-10, 90}, {10, 110}})));
    Interfaces.NegativePin nv "Negative pin for the voltage"
      annotation(Placement(transformation(extent = {{-10, -110}, {10, -90}})));
    RealOutput power(unit = "W") = pc.i*(pv.v - nv.v) "Current times voltage"
      annotation(Placement(transformation(origin = {-100, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  equation
    nc.v = pc.v;
    nc.i = -pc.i;
    pv.i = 0;
    nv.i = 0;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {-70, 0}}, color = {24, 100, 200}),
      Line(points = {{70, 0}, {100, 0}}, color = {24, 100, 200}),
      Line(points = {{0, 70}, {0, 100}}, color = {24, 100, 200}),
      Line(points = {{0, -70}, {0, -100}}, color = {24, 100, 200}),
      Line(points = {{-50, -50}, {-100, -80}, {-100, -100}}, color = {52, 64, 140}),
      Text(extent = {{-50, -58}, {50, -16}}, textString = "W", textColor = {24, 100, 200}),
      Text(extent = {{-150, 112}, {150, 148}}, textString = "%name", textColor = {45, 55, 72})}));
  end PowerSensor;
end Sensors;
