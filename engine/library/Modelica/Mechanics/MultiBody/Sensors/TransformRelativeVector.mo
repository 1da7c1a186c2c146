within Modelica.Mechanics.MultiBody.Sensors;
model TransformRelativeVector "Gives a vector in other axes, among them those of a second frame"
  extends Internal.PartialRelativeSensor;
  parameter Types.ResolveInFrameAB frame_r_in = Types.ResolveInFrameAB.frame_a "Whose axes the input is given in"
    annotation(Evaluate = true);
  parameter Types.ResolveInFrameAB frame_r_out = frame_r_in "Whose axes the output is given in"
    annotation(Evaluate = true);
  Modelica.Blocks.Interfaces.RealInput r_in[3] "Input"
    annotation(Placement(transformation(origin = {0, 120}, extent = {{-20, -20}, {20, 20}}, rotation = 270)));
  RealOutput r_out[3] "Output"
    annotation(Placement(transformation(origin = {0, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  Interfaces.Frame_resolve frame_resolve(R(T = lent), f = {0, 0, 0}, t = {0, 0, 0}) if borrows
    "Frame that lends its axes" annotation(Placement(transformation(extent = {{84, 64}, {116, 96}})));
protected
  parameter Boolean borrows = frame_r_in == Types.ResolveInFrameAB.frame_resolve
    or frame_r_out == Types.ResolveInFrameAB.frame_resolve;
  Real lent[3, 3];
  Real from[3, 3] = if frame_r_in == Types.ResolveInFrameAB.world then identity(3)
    elseif frame_r_in == Types.ResolveInFrameAB.frame_a then frame_a.R.T
    elseif frame_r_in == Types.ResolveInFrameAB.frame_b then frame_b.R.T else lent;
  Real to[3, 3] = if frame_r_out == Types.ResolveInFrameAB.world then identity(3)
    elseif frame_r_out == Types.ResolveInFrameAB.frame_a then frame_a.R.T
    elseif frame_r_out == Types.ResolveInFrameAB.frame_b then frame_b.R.T else lent;
equation
  if not borrows then
    lent = identity(3);
  end if;
  r_out = to*(r_in*from);
  annotation(Icon(graphics = {
    Text(extent = {{-50, -55}, {50, -18}}, textString = "T r", textColor = {45, 55, 72}),
    Line(points = {{0, 100}, {0, 70}}, color = {52, 64, 140})}));
end TransformRelativeVector;
