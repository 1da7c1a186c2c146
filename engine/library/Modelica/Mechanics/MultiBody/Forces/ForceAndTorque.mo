within Modelica.Mechanics.MultiBody.Forces;
model ForceAndTorque "A force and a torque on the part at frame_b, with their reaction at frame_a"
  extends Interfaces.PartialTwoFrames;
  Modelica.Blocks.Interfaces.RealInput force[3](each unit = "N") "The force"
    annotation(Placement(transformation(origin = {-80, 120}, extent = {{-20, -20}, {20, 20}}, rotation = 270)));
  Modelica.Blocks.Interfaces.RealInput torque[3](each unit = "N.m") "The torque"
    annotation(Placement(transformation(origin = {0, 120}, extent = {{-20, -20}, {20, 20}}, rotation = 270)));
  parameter Types.ResolveInFrameAB resolveInFrame = Types.ResolveInFrameAB.frame_b "Whose axes the vectors are given in"
    annotation(Evaluate = true);
  Interfaces.Frame_resolve frame_resolve if resolveInFrame == Types.ResolveInFrameAB.frame_resolve
    "Frame that lends its axes"
    annotation(Placement(transformation(origin = {80, 100}, extent = {{-16, -16}, {16, 16}}, rotation = 90)));
  parameter Boolean animation = true "Whether it is drawn" annotation(Evaluate = true);
  input Types.Color forceColor = Types.Defaults.ForceColor "Colour of the force's arrow";
  input Types.Color torqueColor = Types.Defaults.TorqueColor "Colour of the torque's arrow";
  input Types.SpecularCoefficient specularCoefficient = world.defaultSpecularCoefficient "Gloss";
protected
  Force pushing(force = force, forceColor = forceColor, resolveInFrame = resolveInFrame, animation = animation,
    specularCoefficient = specularCoefficient);
  Torque turning(torque = torque, torqueColor = torqueColor, resolveInFrame = resolveInFrame, animation = animation,
    specularCoefficient = specularCoefficient);
equation
  connect(frame_a, pushing.frame_a);
  connect(frame_a, turning.frame_a);
  connect(frame_b, pushing.frame_b);
  connect(frame_b, turning.frame_b);
  connect(frame_resolve, pushing.frame_resolve);
  connect(frame_resolve, turning.frame_resolve);
  annotation(Icon(graphics = {
    Polygon(points = {{-90, -22}, {40, -22}, {40, -4}, {90, -34}, {40, -64}, {40, -46}, {-90, -46}}, lineColor = {26,
      134, 96}, fillColor = {216, 241, 230}, fillPattern = FillPattern.Solid),
    Line(points = {{-80, 10}, {0, 80}, {62, 30}}, color = {45, 55, 72}, thickness = 0.5, smooth = Smooth.Bezier),
    Polygon(points = {{84, 10}, {72, 44}, {50, 20}}, lineColor = {45, 55, 72}, fillColor = {45, 55, 72},
      fillPattern = FillPattern.Solid),
    Text(extent = {{-150, -110}, {150, -74}}, textString = "%name", textColor = {45, 55, 72})}));
end ForceAndTorque;
