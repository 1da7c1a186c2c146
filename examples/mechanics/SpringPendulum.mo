model SpringPendulum "Bouncing turns into swinging, and back"
  import Modelica.Constants.g_n;
  import Modelica.Mechanics.MultiBody;
  import Modelica.Units.SI;

  parameter SI.TranslationalSpringConstant c(min = 15, max = 60) = 29.4
    "Stiffness";
  parameter SI.Length stretch(min = 0, max = 0.3) = 0.2
    "First pull below the point of rest";

  inner MultiBody.World world(animateWorld = false, animateGravity = false)
    annotation(Placement(transformation(extent = {{-50, -10}, {-30, 10}})));
  MultiBody.Forces.Spring spring(c = c, s_unstretched = 1, width = 0.09,
    numberOfWindings = 16, color = {130, 140, 155})
    annotation(Placement(transformation(extent = {{-10, -10}, {10, 10}})));
  MultiBody.Parts.Body bob(m = 1, r_CM = {0, 0, 0}, angles_fixed = true,
    w_0_fixed = true, sphereDiameter = 0.18, sphereColor = {225, 80, 70},
    r_0(start = {0.02, -1 - g_n/c - stretch, 0}, each fixed = true),
    v_0(each fixed = true))
    annotation(Placement(transformation(extent = {{30, -10}, {50, 10}})));
  MultiBody.Visualizers.FixedShape ceiling(r_shape = {-0.25, 0.015, 0},
    length = 0.5, width = 0.03, height = 0.25, color = {205, 170, 110})
    annotation(Placement(transformation(extent = {{-10, 30}, {10, 50}})));
equation
  connect(world.frame_b, spring.frame_a)
    annotation(Line(points = {{-30, 0}, {-10, 0}}, color = {96, 108, 126}, thickness = 0.5));
  connect(spring.frame_b, bob.frame_a)
    annotation(Line(points = {{10, 0}, {30, 0}}, color = {96, 108, 126}, thickness = 0.5));
  connect(world.frame_b, ceiling.frame_a)
    annotation(Line(points = {{-30, 0}, {-20, 0}, {-20, 40}, {-10, 40}}, color = {96, 108, 126}, thickness = 0.5));

  annotation(experiment(StopTime = 40, Interval = 0.02, Tolerance = 1e-9),
    Diagram(coordinateSystem(extent = {{-60, -20}, {60, 60}})),
    Documentation(info = "<html>
<p>The spring is tuned to bounce exactly twice as fast as the pendulum swings.
Each bounce then pumps the swing, as a child does by standing and crouching,
until nearly all the energy has passed over. Then it passes back.</p>
<p><b>Try:</b> detune <code>c</code> to 40 and the swinging never starts.</p>
</html>",
      figures = {Figure(title = "Spring pendulum", preferred = true, plots = {
        Plot(title = "Sideways", curves = {
          Curve(y = bob.r_0[1])}),
        Plot(title = "Up and down", curves = {
          Curve(y = bob.r_0[2])})})}));
end SpringPendulum;
