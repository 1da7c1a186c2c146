within Modelica.Mechanics.MultiBody.Visualizers;
model VoluminousWheel "A drawn tyre about the y axis"
  extends Attached(specularCoefficient = 0.5);
  parameter SI.Radius rTire = 0.25 "Outer radius";
  parameter SI.Radius rRim = 0.14 "Inner radius";
  parameter SI.Radius width = 0.25 "Width";
  parameter Types.RealColor color = {64, 64, 64} "Colour";
protected
  Internal.Wheel ring(R = frame_a.R, r = frame_a.r_0, length = width, diameter = 2*rTire, extra = rRim/rTire,
    color = color, specularCoefficient = specularCoefficient) if drawn;
  annotation(Icon(graphics = {
    Line(points = {{-100, 0}, {0, 0}}, color = {45, 55, 72}),
    Ellipse(extent = {{-70, -70}, {70, 70}}, lineColor = {45, 55, 72}, fillColor = {45, 55, 72},
      fillPattern = FillPattern.Solid),
    Ellipse(extent = {{-38, -38}, {38, 38}}, lineColor = {45, 55, 72}, fillColor = {255, 255, 255},
      fillPattern = FillPattern.Solid),
    Text(extent = {{-150, 80}, {150, 116}}, textString = "%name", textColor = {45, 55, 72})}));
end VoluminousWheel;
