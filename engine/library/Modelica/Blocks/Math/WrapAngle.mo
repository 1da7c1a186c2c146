within Modelica.Blocks.Math;
block WrapAngle "An angle brought within one turn"
  extends Interfaces.SISO(u(unit = "rad"), y(unit = "rad"));
  parameter Boolean positiveRange = false "Whether the turn begins at 0 rather than at -pi";
equation
  y = Modelica.Math.wrapAngle(u, positiveRange);
  annotation(Icon(graphics = {
    Line(points = {{-76, 0}, {-38, 50}, {-38, -50}, {38, 50}, {38, -50}, {76, 0}}, color = {52, 64, 140},
      thickness = 0.5)}));
end WrapAngle;
