within Modelica.Mechanics.MultiBody.Parts;
model BevelGear1D "An ideal gear between shafts in any two directions"
  extends Rotational.Interfaces.PartialTwoFlanges;
  extends Internal.Mounted;
  parameter Real ratio(start = 1) "Turns of flange_a for one turn of flange_b";
  parameter Types.Axis n_a = {1, 0, 0} "Axis of flange_a, in frame_a";
  parameter Types.Axis n_b = {1, 0, 0} "Axis of flange_b, in frame_a";
equation
  flange_a.phi = ratio*flange_b.phi;
  flange_b.tau = -ratio*flange_a.tau;
  reaction = -flange_a.tau*Modelica.Math.Vectors.normalizeWithAssert(n_a)
    - flange_b.tau*Modelica.Math.Vectors.normalizeWithAssert(n_b);
  annotation(Icon(graphics = {
    Rectangle(extent = {{-100, -8}, {-40, 8}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
      fillPattern = FillPattern.Solid),
    Line(points = {{10, 40}, {10, 0}, {100, 0}}, color = {45, 55, 72}, thickness = 0.5),
    Polygon(points = {{-50, -55}, {-50, 55}, {-28, 34}, {-28, -34}}, lineColor = {45, 55, 72}, fillColor = {240,
      176, 48}, fillPattern = FillPattern.Solid),
    Polygon(points = {{-48, 58}, {68, 58}, {46, 36}, {-26, 36}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
      fillPattern = FillPattern.Solid),
    Text(extent = {{-150, 70}, {150, 106}}, textString = "%name", textColor = {45, 55, 72})}));
end BevelGear1D;
