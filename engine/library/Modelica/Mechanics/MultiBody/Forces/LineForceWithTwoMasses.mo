within Modelica.Mechanics.MultiBody.Forces;
model LineForceWithTwoMasses
  "A line between two frames, for one-dimensional parts to pull along, with a point mass near each end"
  extends Internal.Tether;
  parameter SI.Mass m_a(min = 0) = 0 "Mass near frame_a";
  parameter SI.Mass m_b(min = 0) = 0 "Mass near frame_b";
  parameter SI.Position L_a = 0 "Distance of m_a from frame_a";
  parameter SI.Position L_b = L_a "Distance of m_b from frame_b";
  parameter Boolean animate = true "Whether it is drawn, as a cylinder and its rod" annotation(Evaluate = true);
  parameter Boolean animateMasses = true "Whether the masses are drawn too" annotation(Evaluate = true);
  input SI.Diameter cylinderDiameter_a = world.defaultForceWidth "Diameter of the cylinder";
  parameter SI.Length cylinderLength_a = 2*L_a "Its length";
  input Types.Color color_a = {155, 155, 155} "Its colour";
  input Real diameterFraction = 0.8 "Diameter of the rod over that of the cylinder";
  parameter SI.Length cylinderLength_b = 2*L_b "Length of the rod";
  input Types.Color color_b = {100, 100, 100} "Its colour";
  input Real massDiameterFaction = 1.7 "Size of the drawn masses over that of the cylinder";
protected
  Internal.PointLoad loads[2](m = {m_a, m_b}, r = {frame_a.r_0 + L_a*e_rel_0, frame_b.r_0 - L_b*e_rel_0});
  SI.Force shared[3];
  SI.Force across[3] = shared - (shared*e_rel_0)*e_rel_0;
  Internal.Bar bars[2](r = {frame_a.r_0, frame_b.r_0}, lengthDirection = {e_rel_0, -e_rel_0},
    length = {cylinderLength_a, cylinderLength_b}, diameter = cylinderDiameter_a*{1, diameterFraction},
    color = {color_a, color_b}, each specularCoefficient = specularCoefficient) if world.enableAnimation and animate;
  Internal.Ball balls[2](r = loads.r, each diameter = massDiameterFaction*cylinderDiameter_a, each color = massColor)
    if world.enableAnimation and animate and animateMasses;
equation
  // Each end carries its own mass along the line; across it, they share by the law of the lever.
  shared = L_a/s*loads[1].f - L_b/s*loads[2].f;
  carried = {loads[1].f - across, loads[2].f + across};
  annotation(Icon(graphics = {
    Ellipse(extent = {{-58, -18}, {-22, 18}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
      fillPattern = FillPattern.Solid),
    Ellipse(extent = {{22, -18}, {58, 18}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
      fillPattern = FillPattern.Solid)}));
end LineForceWithTwoMasses;
