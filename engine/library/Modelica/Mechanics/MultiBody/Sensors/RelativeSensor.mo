within Modelica.Mechanics.MultiBody.Sensors;
model RelativeSensor "Any of the motions of frame_b against frame_a"
  extends Internal.PartialRelativeSensor;
  extends MultiBody.Internal.Drawn;
  parameter Types.ResolveInFrameAB resolveInFrame = Types.ResolveInFrameAB.frame_a
    "Whose axes the vectors are given and differentiated in" annotation(Evaluate = true);
  parameter Types.ResolveInFrameAB resolveInFrameAfterDifferentiation = resolveInFrame
    "Whose axes the derivatives are then given in" annotation(Evaluate = true);
  parameter Boolean get_r_rel = false "Whether it has the output r_rel" annotation(Evaluate = true);
  parameter Boolean get_v_rel = false "Whether it has the output v_rel" annotation(Evaluate = true);
  parameter Boolean get_a_rel = false "Whether it has the output a_rel" annotation(Evaluate = true);
  parameter Boolean get_angles = false "Whether it has the output angles" annotation(Evaluate = true);
  parameter Boolean get_w_rel = false "Whether it has the output w_rel" annotation(Evaluate = true);
  parameter Boolean get_z_rel = false "Whether it has the output z_rel" annotation(Evaluate = true);
  parameter Types.RotationSequence sequence = {1, 2, 3} "Axes of the three turns" annotation(Evaluate = true);
  parameter SI.Angle guessAngle1 = 0 "Of the two solutions, the one whose first angle is nearer to this is taken";
  input Types.Color arrowColor = Types.Defaults.SensorColor "Colour of the arrow";
  RealOutput r_rel[3](each unit = "m") = r if get_r_rel "Position"
    annotation(Placement(transformation(origin = {-100, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  RealOutput v_rel[3](each unit = "m/s") = to*(v*from) if get_v_rel "Velocity"
    annotation(Placement(transformation(origin = {-60, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  RealOutput a_rel[3](each unit = "m/s2") = to*(der(v)*from) if get_a_rel "Acceleration"
    annotation(Placement(transformation(origin = {-20, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  RealOutput angles[3](each unit = "rad") = Frames.axesRotationsAngles(Frames.relativeRotation(frame_a.R, frame_b.R),
    sequence, guessAngle1) if get_angles "Angles"
    annotation(Placement(transformation(origin = {20, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  RealOutput w_rel[3](each unit = "rad/s") = w if get_w_rel "Angular velocity"
    annotation(Placement(transformation(origin = {60, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  RealOutput z_rel[3](each unit = "rad/s2") = to*(der(w)*from) if get_z_rel "Angular acceleration"
    annotation(Placement(transformation(origin = {100, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  Interfaces.Frame_resolve frame_resolve(R(T = lent), f = {0, 0, 0}, t = {0, 0, 0}) if borrows
    "Frame that lends its axes" annotation(Placement(transformation(extent = {{84, 64}, {116, 96}})));
protected
  parameter Boolean borrows = resolveInFrame == Types.ResolveInFrameAB.frame_resolve
    or resolveInFrameAfterDifferentiation == Types.ResolveInFrameAB.frame_resolve;
  Real lent[3, 3];
  Real from[3, 3] = if resolveInFrame == Types.ResolveInFrameAB.world then identity(3)
    elseif resolveInFrame == Types.ResolveInFrameAB.frame_a then frame_a.R.T
    elseif resolveInFrame == Types.ResolveInFrameAB.frame_b then frame_b.R.T else lent;
  Real to[3, 3] = if resolveInFrameAfterDifferentiation == Types.ResolveInFrameAB.world then identity(3)
    elseif resolveInFrameAfterDifferentiation == Types.ResolveInFrameAB.frame_a then frame_a.R.T
    elseif resolveInFrameAfterDifferentiation == Types.ResolveInFrameAB.frame_b then frame_b.R.T else lent;
  SI.Position r[3] = from*(frame_b.r_0 - frame_a.r_0);
  SI.Velocity v[3] = if get_v_rel or get_a_rel then der(r) else {0, 0, 0};
  SI.AngularVelocity w[3] = from*(frame_b.R.w*frame_b.R.T - frame_a.R.w*frame_a.R.T);
  Visualizers.Advanced.Arrow arrow(r = frame_a.r_0, r_head = frame_b.r_0 - frame_a.r_0, color = arrowColor) if drawn;
equation
  if not borrows then
    lent = identity(3);
  end if;
  annotation(Icon(graphics = {
    Text(extent = {{-50, -55}, {50, -18}}, textString = "b - a", textColor = {45, 55, 72})}));
end RelativeSensor;
