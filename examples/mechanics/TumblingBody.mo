model TumblingBody "A book spun about its middle axis flips over"
  import Modelica.Mechanics.MultiBody;
  import Modelica.Units.SI;

  parameter SI.AngularVelocity wx(min = 0, max = 8) = 0.05
    "Spin about the long axis";
  parameter SI.AngularVelocity wy(min = 0, max = 8) = 5
    "Spin about the middle axis";
  parameter SI.AngularVelocity wz(min = 0, max = 8) = 0
    "Spin about the short axis";

  inner MultiBody.World world(
    gravityType = MultiBody.Types.GravityTypes.NoGravity, animateWorld = false)
    annotation(Placement(transformation(extent = {{-50, -10}, {-30, 10}})));
  MultiBody.Parts.BodyBox book(r = {0.15, 0, 0}, r_shape = {-0.15, 0, 0},
    width = 0.18, height = 0.04, density = 700, color = {245, 238, 220},
    r_0(each fixed = true), v_0(each fixed = true), angles_fixed = true,
    w_0_fixed = true, w_0_start = {wx, wy, wz})
    annotation(Placement(transformation(extent = {{0, -10}, {20, 10}})));
  MultiBody.Visualizers.FixedShape front(r_shape = {-0.155, 0, 0.022},
    length = 0.31, width = 0.19, height = 0.004, color = {225, 80, 70})
    annotation(Placement(transformation(extent = {{0, 20}, {20, 40}})));
  MultiBody.Visualizers.FixedShape back(r_shape = {-0.155, 0, -0.022},
    length = 0.31, width = 0.19, height = 0.004, color = {50, 130, 220})
    annotation(Placement(transformation(extent = {{0, -40}, {20, -20}})));
  MultiBody.Visualizers.FixedShape spine(r_shape = {-0.155, 0.095, 0},
    length = 0.31, width = 0.004, height = 0.048, color = {240, 180, 50})
    annotation(Placement(transformation(extent = {{0, -70}, {20, -50}})));
  SI.AngularVelocity w[3] = book.frame_a.R.w "Spin, in the book's own axes";
equation
  connect(book.frame_a, front.frame_a)
    annotation(Line(points = {{0, 0}, {-3, 0}, {-3, 30}, {0, 30}}, color = {96, 108, 126}, thickness = 0.5));
  connect(book.frame_a, back.frame_a)
    annotation(Line(points = {{0, 0}, {-3, 0}, {-3, -30}, {0, -30}}, color = {96, 108, 126}, thickness = 0.5));
  connect(book.frame_a, spine.frame_a)
    annotation(Line(points = {{0, 0}, {-3, 0}, {-3, -60}, {0, -60}}, color = {96, 108, 126}, thickness = 0.5));

  annotation(experiment(StopTime = 12, Interval = 0.01, Tolerance = 1e-9),
    Diagram(coordinateSystem(extent = {{-60, -80}, {30, 50}})),
    Documentation(info = "<html>
<p>Nothing touches this book, and its angular momentum never changes. Yet the
slightest wobble grows until the book has turned upside down, again and again.
Spin is stable only about the axes of the least and the greatest inertia.</p>
<p><b>Try:</b> put the spin into <code>wx</code> or <code>wz</code> instead, and
leave a little in <code>wy</code>.</p>
</html>",
      figures = {Figure(title = "Tumbling body", preferred = true, plots = {
        Plot(title = "Spin", curves = {
          Curve(y = w[1], legend = "long axis"),
          Curve(y = w[2], legend = "middle axis"),
          Curve(y = w[3], legend = "short axis")})})}));
end TumblingBody;
