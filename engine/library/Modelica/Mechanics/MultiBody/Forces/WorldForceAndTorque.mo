within Modelica.Mechanics.MultiBody.Forces;
model WorldForceAndTorque "A force and a torque from outside the model"
  extends Interfaces.PartialOneFrame_b;
  Modelica.Blocks.Interfaces.RealInput force[3](each unit = "N") "The force"
    annotation(Placement(transformation(extent = {{-140, -80}, {-100, -40}})));
  Modelica.Blocks.Interfaces.RealInput torque[3](each unit = "N.m") "The torque"
    annotation(Placement(transformation(extent = {{-140, 40}, {-100, 80}})));
  parameter Types.ResolveInFrameB resolveInFrame = Types.ResolveInFrameB.world "Whose axes the vectors are given in"
    annotation(Evaluate = true);
  Interfaces.Frame_resolve frame_resolve if resolveInFrame == Types.ResolveInFrameB.frame_resolve
    "Frame that lends its axes"
    annotation(Placement(transformation(origin = {0, 100}, extent = {{-16, -16}, {16, 16}}, rotation = 90)));
  parameter Boolean animation = true "Whether it is drawn" annotation(Evaluate = true);
  input Types.Color forceColor = Types.Defaults.ForceColor "Colour of the force's arrow";
  input Types.Color torqueColor = Types.Defaults.TorqueColor "Colour of the torque's arrow";
  input Types.SpecularCoefficient specularCoefficient = world.defaultSpecularCoefficient "Gloss";
protected
  WorldForce pushing(force = force, color = forceColor, resolveInFrame = resolveInFrame, animation = animation,
    specularCoefficient = specularCoefficient);
  WorldTorque turning(torque = torque, color = torqueColor, resolveInFrame = resolveInFrame, animation = animation,
    specularCoefficient = specularCoefficient);
equation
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
end WorldForceAndTorque;
