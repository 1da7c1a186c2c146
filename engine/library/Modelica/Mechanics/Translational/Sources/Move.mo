within Modelica.Mechanics.Translational.Sources;
model Move "A drive that follows a position whose speed and acceleration are given too"
  extends Interfaces.PartialElementaryOneFlangeAndSupport2;
  RealInput u[3] "Position, speed and acceleration"
    annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
equation
  s = Internal.position(u, time);
  annotation(Icon(graphics = {
    Line(points = {{0, -100}, {0, -50}}, color = {26, 134, 96}),
    Line(points = {{60, 0}, {100, 0}}, color = {26, 134, 96}, thickness = 0.5),
    Rectangle(extent = {{-100, -50}, {60, 50}}, lineColor = {26, 134, 96}, fillColor = {255, 255, 255},
      fillPattern = FillPattern.Solid, radius = 14),
    Text(extent = {{-90, -28}, {50, 28}}, textString = "s v a", textColor = {26, 134, 96}),
    Text(extent = {{-150, 60}, {150, 96}}, textString = "%name", textColor = {45, 55, 72})}));
end Move;
