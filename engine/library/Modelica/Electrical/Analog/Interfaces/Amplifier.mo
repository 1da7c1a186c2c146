within Modelica.Electrical.Analog.Interfaces;
partial model Amplifier "Two inputs that draw no current, and an output"
  PositivePin in_p "Non-inverting input"
    annotation(Placement(transformation(extent = {{-110, -70}, {-90, -50}})));
  NegativePin in_n "Inverting input"
    annotation(Placement(transformation(extent = {{-110, 50}, {-90, 70}})));
  PositivePin out "Output" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
equation
  in_n.i = 0;
  in_p.i = 0;
  annotation(Icon(graphics = {
    Line(points = {{-100, 60}, {-70, 60}}, color = {24, 100, 200}),
    Line(points = {{-100, -60}, {-70, -60}}, color = {24, 100, 200}),
    Line(points = {{70, 0}, {100, 0}}, color = {24, 100, 200}),
    Polygon(points = {{-70, 90}, {76, 0}, {-70, -90}}, lineColor = {24, 100, 200}, fillColor = {224, 237, 253},
      fillPattern = FillPattern.Solid),
    Line(points = {{-58, 44}, {-32, 44}}, color = {24, 100, 200}, thickness = 0.5),
    Line(points = {{-58, -44}, {-32, -44}}, color = {24, 100, 200}, thickness = 0.5),
    Line(points = {{-45, -57}, {-45, -31}}, color = {24, 100, 200}, thickness = 0.5),
    Text(extent = {{0, 56}, {170, 92}}, textString = "%name", textColor = {45, 55, 72},
      horizontalAlignment = TextAlignment.Left)}));
end Amplifier;
