model SpinningTop "It falls sideways: precession and nutation"
  import Modelica.Mechanics.MultiBody;
  import Modelica.Units.SI;

  parameter SI.AngularVelocity spin(min = 40, max = 300) = 100
    "Speed about its own axis";
  parameter SI.Angle tilt(min = 0.05, max = 1.5) = 0.4
    "First angle from the vertical";

  inner MultiBody.World world(animateWorld = false, animateGravity = false)
    annotation(Placement(transformation(extent = {{-70, -10}, {-50, 10}})));
  MultiBody.Joints.Spherical tip(sphereDiameter = 0.016, enforceStates = true,
    angles_fixed = true, angles_start = {tilt, 0, 0}, w_rel_a_fixed = true,
    w_rel_a_start = spin*{0, cos(tilt), sin(tilt)})
    annotation(Placement(transformation(extent = {{-30, -10}, {-10, 10}})));
  MultiBody.Parts.BodyCylinder stem(r = {0, 0.09, 0}, length = 0.17,
    diameter = 0.01, color = {130, 140, 155})
    annotation(Placement(transformation(extent = {{10, -10}, {30, 10}})));
  MultiBody.Parts.BodyCylinder disc(r = {0, 0.02, 0}, diameter = 0.2,
    color = {230, 170, 50})
    annotation(Placement(transformation(extent = {{50, -10}, {70, 10}})));
  MultiBody.Visualizers.FixedShape stripe(r_shape = {0, 0.001, 0},
    length = 0.098, width = 0.002, height = 0.016, color = {200, 50, 50})
    annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
  MultiBody.Visualizers.FixedShape pedestal(shapeType = "cone",
    r_shape = {0, -0.12, 0}, lengthDirection = {0, 1, 0},
    widthDirection = {1, 0, 0}, length = 0.115, width = 0.1, height = 0.1,
    extra = 0.15, color = {70, 80, 95})
    annotation(Placement(transformation(extent = {{-30, -50}, {-10, -30}})));
equation
  connect(world.frame_b, tip.frame_a)
    annotation(Line(points = {{-50, 0}, {-30, 0}}, color = {96, 108, 126}, thickness = 0.5));
  connect(tip.frame_b, stem.frame_a)
    annotation(Line(points = {{-10, 0}, {10, 0}}, color = {96, 108, 126}, thickness = 0.5));
  connect(stem.frame_b, disc.frame_a)
    annotation(Line(points = {{30, 0}, {50, 0}}, color = {96, 108, 126}, thickness = 0.5));
  connect(disc.frame_b, stripe.frame_a)
    annotation(Line(points = {{70, 0}, {90, 0}}, color = {96, 108, 126}, thickness = 0.5));
  connect(world.frame_b, pedestal.frame_a)
    annotation(Line(points = {{-50, 0}, {-40, 0}, {-40, -40}, {-30, -40}}, color = {96, 108, 126}, thickness = 0.5));

  annotation(experiment(StopTime = 6, Interval = 0.004, Tolerance = 1e-9),
    Diagram(coordinateSystem(extent = {{-80, -60}, {120, 20}})),
    Documentation(info = "<html>
<p>Gravity's torque is at right angles to the spin, so it turns the axis round
instead of pulling it down. That is precession. Let go from rest, the top first
has to drop a little to get going, and the nodding that remains is nutation.</p>
<p><b>Try:</b> double the <code>spin</code>. The precession halves; what happens
to the scallops?</p>
</html>",
      figures = {Figure(title = "Spinning top", preferred = true, plots = {
        Plot(title = "Path seen from above", curves = {
          Curve(x = disc.frame_b.r_0[1], y = disc.frame_b.r_0[3])}),
        Plot(title = "Height", curves = {
          Curve(y = disc.frame_b.r_0[2])})})}));
end SpinningTop;
