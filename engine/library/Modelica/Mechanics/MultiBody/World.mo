within Modelica.Mechanics.MultiBody;
model World "The inertial frame, gravity, and default sizes for the 3D view"
  Interfaces.Frame_b frame_b "The inertial frame"
    annotation(Placement(transformation(extent = {{84, -16}, {116, 16}})));
  parameter Boolean enableAnimation = true "Whether anything is drawn" annotation(Evaluate = true);
  parameter Boolean animateWorld = true "Whether the world's axes are drawn" annotation(Evaluate = true);
  parameter Boolean animateGravity = true "Whether gravity is drawn" annotation(Evaluate = true);
  parameter Boolean animateGround = false "Whether a ground plate is drawn" annotation(Evaluate = true);
  parameter Types.AxisLabel label1 = "x" "Name of the horizontal axis in the icon";
  parameter Types.AxisLabel label2 = "y" "Name of the vertical axis in the icon";
  parameter Types.GravityTypes gravityType = Types.GravityTypes.UniformGravity "Kind of field"
    annotation(Evaluate = true);
  parameter SI.Acceleration g = Modelica.Constants.g_n "Strength of uniform gravity";
  parameter Types.Axis n = {0, -1, 0} "Direction of uniform gravity" annotation(Evaluate = true);
  parameter Real mu(unit = "m3/s2", min = 0) = 3.986004418e14 "G times the central mass, for point gravity";
  parameter Boolean driveTrainMechanics3D = true "Whether rotors and mountings pass their torques to a frame";
  parameter SI.Distance axisLength = nominalLength/2 "Length of the drawn axes";
  parameter SI.Distance axisDiameter = axisLength/defaultFrameDiameterFraction "Their thickness";
  parameter Boolean axisShowLabels = true "Whether they carry their letters" annotation(Evaluate = true);
  input Types.Color axisColor_x = Types.Defaults.FrameColor "Colour of the x axis";
  input Types.Color axisColor_y = axisColor_x "Colour of the y axis";
  input Types.Color axisColor_z = axisColor_x "Colour of the z axis";
  parameter SI.Position gravityArrowTail[3] = {0, 0, 0} "Where the arrow of uniform gravity starts";
  parameter SI.Length gravityArrowLength = axisLength/2 "Its length";
  parameter SI.Diameter gravityArrowDiameter = gravityArrowLength/defaultWidthFraction "Its thickness";
  input Types.Color gravityArrowColor = {0, 230, 0} "Its colour";
  parameter SI.Diameter gravitySphereDiameter = 12742000 "Size of the central body of point gravity";
  input Types.Color gravitySphereColor = {0, 230, 0} "Its colour";
  parameter Types.Axis groundAxis_u = if abs(n[1]) >= 0.99 then {0, 1, 0} else {1, 0, 0} "One edge of the ground";
  parameter SI.Length groundLength_u = 2 "Size of the ground along that edge";
  parameter SI.Length groundLength_v = groundLength_u "Size of the ground across it";
  input Types.Color groundColor = {200, 200, 200} "Colour of the ground";
  parameter SI.Length nominalLength = 1 "Typical size of the mechanism, which scales what is drawn";
  parameter SI.Length defaultAxisLength = nominalLength/5 "Length of a drawn frame's axes";
  parameter SI.Length defaultJointLength = nominalLength/10 "Length of a drawn joint";
  parameter SI.Length defaultJointWidth = nominalLength/20 "Width of a drawn joint";
  parameter SI.Length defaultForceLength = nominalLength/10 "Length of a damper's housing";
  parameter SI.Length defaultForceWidth = nominalLength/20 "Width of a spring or damper";
  parameter SI.Length defaultBodyDiameter = nominalLength/9 "Size of the ball that marks a mass";
  parameter Real defaultWidthFraction = 20 "Length of a rod over its width";
  parameter SI.Length defaultArrowDiameter = nominalLength/40 "Thickness of an arrow";
  parameter Real defaultFrameDiameterFraction = 40 "Length of an axis over its thickness";
  parameter Real defaultSpecularCoefficient(min = 0) = 0.7 "Gloss, 0 for matt";
  parameter Real defaultN_to_m(unit = "N/m", min = 0) = 1000 "Force per length of its arrow";
  parameter Real defaultNm_to_m(unit = "N.m/m", min = 0) = 1000 "Torque per length of its arrow";
  replaceable function gravityAcceleration = Internal.gravityField(gravityType = gravityType, g = g*down,
    mu = mu) constrainedby Interfaces.partialGravityAcceleration "Acceleration of free fall at a point";
protected
  parameter Real down[3] = Modelica.Math.Vectors.normalize(n);
  parameter Boolean drawGravity = enableAnimation and animateGravity;
  Internal.Triad axes(length = axisLength, diameter = axisDiameter, showLabels = axisShowLabels,
    colors = {axisColor_x, axisColor_y, axisColor_z}) if enableAnimation and animateWorld;
  Internal.Pointer fall(tail = gravityArrowTail, direction = down, length = gravityArrowLength,
    diameter = gravityArrowDiameter, color = gravityArrowColor) if drawGravity
    and gravityType == Types.GravityTypes.UniformGravity;
  Internal.Ball planet(diameter = gravitySphereDiameter, color = gravitySphereColor) if drawGravity
    and gravityType == Types.GravityTypes.PointGravity;
  ModelicaServices.Animation.Shape ground(lengthDirection = down, widthDirection = groundAxis_u,
    length = groundLength_u/500, width = groundLength_u, height = groundLength_v, color = groundColor,
    specularCoefficient = 0) if enableAnimation and animateGround;
equation
  Connections.root(frame_b.R);
  frame_b.R = Frames.nullRotation();
  frame_b.r_0 = {0, 0, 0};
  annotation(defaultComponentName = "world", defaultComponentPrefixes = "inner",
    missingInnerMessage = "No 'inner World world' is declared, so one with standard gravity along -y is used.",
    Icon(graphics = {
    Rectangle(extent = {{-100, -100}, {100, 100}}, lineColor = {96, 108, 126}, fillColor = {224, 237, 253},
      fillPattern = FillPattern.Solid, radius = 20),
    Line(points = {{-60, -60}, {50, -60}}, color = {45, 55, 72}, thickness = 0.5),
    Polygon(points = {{70, -60}, {46, -51}, {46, -69}}, lineColor = {45, 55, 72}, fillColor = {45, 55, 72},
      fillPattern = FillPattern.Solid),
    Line(points = {{-60, -60}, {-60, 50}}, color = {45, 55, 72}, thickness = 0.5),
    Polygon(points = {{-60, 70}, {-69, 46}, {-51, 46}}, lineColor = {45, 55, 72}, fillColor = {45, 55, 72},
      fillPattern = FillPattern.Solid),
    Line(points = {{30, 70}, {30, 0}}, color = {26, 134, 96}, thickness = 0.5),
    Polygon(points = {{30, -20}, {39, 4}, {21, 4}}, lineColor = {26, 134, 96}, fillColor = {26, 134, 96},
      fillPattern = FillPattern.Solid),
    Text(extent = {{40, 10}, {80, 60}}, textString = "g", textColor = {26, 134, 96}),
    Text(extent = {{30, -98}, {100, -68}}, textString = "%label1", textColor = {45, 55, 72}),
    Text(extent = {{-55, 55}, {5, 90}}, textString = "%label2", textColor = {45, 55, 72}),
    Text(extent = {{-150, 108}, {150, 144}}, textString = "%name", textColor = {45, 55, 72})}));
end World;
