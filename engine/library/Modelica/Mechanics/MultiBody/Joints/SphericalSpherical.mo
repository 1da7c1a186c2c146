within Modelica.Mechanics.MultiBody.Joints;
model SphericalSpherical "A rod with a ball joint at each end, and a point mass in the middle"
  extends Interfaces.PartialTwoFrames;
  extends Internal.Drawn;
  parameter Boolean computeRodLength = false "Whether the length follows from the first pose"
    annotation(Evaluate = true);
  parameter SI.Length rodLength(min = Modelica.Constants.eps, fixed = not computeRodLength, start = 1) "Length";
  parameter SI.Mass m(min = 0) = 0 "The mass";
  parameter Boolean showMass = true "Whether the mass is drawn" annotation(Evaluate = true);
  parameter SI.Diameter sphereDiameter = world.defaultJointLength "Size of the drawn joints";
  input Types.Color sphereColor = Types.Defaults.JointColor "Their colour";
  parameter SI.Diameter rodDiameter = sphereDiameter/2 "Diameter of the drawn rod";
  input Types.Color rodColor = Types.Defaults.RodColor "Its colour";
  parameter SI.Diameter massDiameter = sphereDiameter "Size of the drawn mass";
  input Types.Color massColor = Types.Defaults.BodyColor "Its colour";
  SI.Position rRod_0[3] = frame_b.r_0 - frame_a.r_0 "From frame_a to frame_b, in the world's axes";
protected
  Real constraintResidue = rRod_0*rRod_0 - rodLength^2;
  SI.Force f_rod "Compression in the middle of the rod";
  Internal.PointLoad load(m = m, r = frame_a.r_0 + rRod_0/2);
  Internal.Bar rod(r = frame_a.r_0, lengthDirection = rRod_0, length = rodLength, diameter = rodDiameter,
    color = rodColor, specularCoefficient = specularCoefficient) if drawn;
  Internal.Ball ends[2](r = {frame_a.r_0, frame_b.r_0}, each diameter = sphereDiameter, each color = sphereColor)
    if drawn;
  Internal.Ball ball(r = load.r, diameter = massDiameter, color = massColor) if drawn and showMass and m > 0;
equation
  constraintResidue = 0;
  frame_a.f = frame_a.R.T*(load.f/2 + f_rod*rRod_0/rodLength);
  frame_b.f = frame_b.R.T*(load.f/2 - f_rod*rRod_0/rodLength);
  frame_a.t = {0, 0, 0};
  frame_b.t = {0, 0, 0};
  annotation(Icon(graphics = {
    Rectangle(extent = {{-100, -8}, {100, 8}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
      fillPattern = FillPattern.Solid),
    Ellipse(extent = {{-88, -28}, {-32, 28}}, lineColor = {45, 55, 72}, fillColor = {222, 84, 76},
      fillPattern = FillPattern.Solid),
    Ellipse(extent = {{32, -28}, {88, 28}}, lineColor = {45, 55, 72}, fillColor = {222, 84, 76},
      fillPattern = FillPattern.Solid),
    Text(extent = {{-150, 40}, {150, 76}}, textString = "%name", textColor = {45, 55, 72}),
    Text(extent = {{-150, -68}, {150, -40}}, textString = "%rodLength", textColor = {96, 108, 126})}));
end SphericalSpherical;
