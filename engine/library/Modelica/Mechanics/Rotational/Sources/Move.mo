within Modelica.Mechanics.Rotational.Sources;
model Move "A drive that follows a position whose speed and acceleration are given too"
  extends Interfaces.PartialElementaryOneFlangeAndSupport2;
  RealInput u[3] "Position, speed and acceleration"
    annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  SI.Angle phi = flange.phi - phi_support "Angle against the housing";
equation
  phi = Internal.position(u, time);
  annotation(Icon(graphics = {
    Line(points = {{0, -100}, {0, -50}}, color = {45, 55, 72}),
    Line(points = {{60, 0}, {100, 0}}, color = {45, 55, 72}, thickness = 0.5),
    Rectangle(extent = {{-100, -50}, {60, 50}}, lineColor = {45, 55, 72}, fillColor = {255, 255, 255},
      fillPattern = FillPattern.Solid, radius = 14),
    Text(extent = {{-90, -28}, {50, 28}}, textString = "φ ω a", textColor = {45, 55, 72}),
    Text(extent = {{-150, 60}, {150, 96}}, textString = "%name", textColor = {45, 55, 72})}));
end Move;
