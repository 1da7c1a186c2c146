model InvertedPendulum "A cart balances a pole and carries it to a new place"
  import Modelica.Blocks;
  import Modelica.Constants.g_n;
  import Modelica.Mechanics.MultiBody;
  import Modelica.Mechanics.Translational;
  import Modelica.Units.SI;

  parameter Real pace(unit = "1/s", min = 1, max = 6) = 3
    "All four poles lie at -pace";
  parameter SI.Angle lean(min = -0.6, max = 0.6) = 0.25
    "First angle of the pole";
  parameter SI.Position goal(min = -1, max = 1) = -0.6 "Where to go after 4 s";
  parameter SI.Length l(min = 0.2, max = 1.2) = 0.6 "Length of the pole";
  parameter SI.Mass M(min = 0.5, max = 3) = 1 "Mass of the cart";
  parameter SI.Mass m(min = 0.05, max = 1) = 0.2 "Mass of the ball";

  // These gains give the linearized loop the polynomial (s + pace)^4.
  final parameter Real kx = M*l*pace^4/g_n, kv = 4*kx/pace;
  final parameter Real kw = 4*M*l*pace + kv*l;
  final parameter Real kphi = 6*M*l*pace^2 + (M + m)*g_n + kx*l;

  Blocks.Sources.Step target(height = goal, startTime = 4)
    annotation(Placement(transformation(extent = {{-110, 30}, {-90, 50}})));
  Blocks.Sources.RealExpression law(y = kphi*hinge.phi + kw*hinge.w
    + kx*(track.s - target.y) + kv*track.v)
    annotation(Placement(transformation(extent = {{-80, 30}, {-60, 50}})));
  Translational.Sources.Force drive
    annotation(Placement(transformation(extent = {{-50, 30}, {-30, 50}})));
  inner MultiBody.World world(animateWorld = false, animateGravity = false)
    annotation(Placement(transformation(extent = {{-80, -10}, {-60, 10}})));
  MultiBody.Joints.Prismatic track(useAxisFlange = true, animation = false,
    s(fixed = true), v(fixed = true))
    annotation(Placement(transformation(extent = {{-40, -10}, {-20, 10}})));
  MultiBody.Parts.BodyShape cart(m = M, r = {0, 0, 0.08}, r_CM = {0, 0, 0},
    shapeType = "box", r_shape = {-0.13, 0, 0}, lengthDirection = {1, 0, 0},
    length = 0.26, width = 0.1, height = 0.12, animateSphere = false)
    annotation(Placement(transformation(extent = {{-10, -10}, {10, 10}})));
  MultiBody.Joints.Revolute hinge(n = {0, 0, -1}, cylinderLength = 0.05,
    phi(start = lean, fixed = true), w(fixed = true))
    annotation(Placement(transformation(extent = {{20, -10}, {40, 10}})));
  MultiBody.Parts.FixedTranslation pole(r = {0, l, 0}, width = 0.016)
    annotation(Placement(transformation(origin = {60, 20}, extent = {{-10, -10}, {10, 10}}, rotation = 90)));
  MultiBody.Parts.PointMass ball(m = m, sphereColor = {240, 170, 40})
    annotation(Placement(transformation(extent = {{50, 40}, {70, 60}})));
  MultiBody.Visualizers.FixedShape rail(r_shape = {-1.1, -0.065, 0},
    length = 2.2, width = 0.03, height = 0.08, color = {120, 130, 145})
    annotation(Placement(transformation(extent = {{-40, -50}, {-20, -30}})));
equation
  connect(law.y, drive.f)
    annotation(Line(points = {{-59, 40}, {-52, 40}}, color = {52, 64, 140}));
  connect(drive.flange, track.axis)
    annotation(Line(points = {{-30, 40}, {-17, 40}, {-17, 6}, {-22, 6}}, color = {26, 134, 96}));
  connect(world.frame_b, track.frame_a)
    annotation(Line(points = {{-60, 0}, {-40, 0}}, color = {96, 108, 126}, thickness = 0.5));
  connect(track.frame_b, cart.frame_a)
    annotation(Line(points = {{-20, 0}, {-10, 0}}, color = {96, 108, 126}, thickness = 0.5));
  connect(cart.frame_b, hinge.frame_a)
    annotation(Line(points = {{10, 0}, {20, 0}}, color = {96, 108, 126}, thickness = 0.5));
  connect(hinge.frame_b, pole.frame_a)
    annotation(Line(points = {{40, 0}, {60, 0}, {60, 10}}, color = {96, 108, 126}, thickness = 0.5));
  connect(pole.frame_b, ball.frame_a)
    annotation(Line(points = {{60, 30}, {60, 50}}, color = {96, 108, 126}, thickness = 0.5));
  connect(world.frame_b, rail.frame_a)
    annotation(Line(points = {{-60, 0}, {-50, 0}, {-50, -40}, {-40, -40}}, color = {96, 108, 126}, thickness = 0.5));

  annotation(experiment(StopTime = 9, Interval = 0.01),
    Diagram(coordinateSystem(extent = {{-120, -60}, {80, 70}})),
    Documentation(info = "<html>
<p>One force has to control two things, the cart and the pole. It can, if it is
fed all four states. Notice that the cart first moves away from its goal: that
tips the pole towards the goal, and the cart then follows it there.</p>
<p><b>Try:</b> raise <code>pace</code> and compare the force it takes. How large
a <code>lean</code> can still be caught?</p>
</html>",
      figures = {Figure(title = "Inverted pendulum", preferred = true, plots = {
        Plot(title = "Cart", curves = {
          Curve(y = target.y, legend = "wanted"),
          Curve(y = track.s, legend = "actual")}),
        Plot(title = "Pole", curves = {
          Curve(y = hinge.phi)}),
        Plot(title = "Force", curves = {
          Curve(y = law.y)})})}));
end InvertedPendulum;
