within Modelica.Mechanics.MultiBody.Parts;
model Mounting1D "Holds the housing of a drive, and passes its torque to a frame"
  extends Internal.Mounted;
  parameter SI.Angle phi0 = 0 "Angle of the flange";
  parameter Types.Axis n = {1, 0, 0} "Axis of the drive, in frame_a";
  Rotational.Interfaces.Flange_b flange_b "For the drive's housing"
    annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
equation
  flange_b.phi = phi0;
  reaction = -flange_b.tau*Modelica.Math.Vectors.normalizeWithAssert(n);
  annotation(Icon(graphics = {
    Line(points = {{0, -40}, {0, 0}, {100, 0}}, color = {45, 55, 72}, thickness = 0.5),
    Rectangle(extent = {{-60, -56}, {60, -40}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
      fillPattern = FillPattern.Solid),
    Text(extent = {{-150, 20}, {150, 56}}, textString = "%name", textColor = {45, 55, 72})}));
end Mounting1D;
