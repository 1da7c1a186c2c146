model SliderCrank "A closed loop turns rotation into strokes"
  import Modelica.Mechanics.MultiBody;
  import Modelica.Units.SI;

  parameter SI.Length throw(min = 0.05, max = 0.2) = 0.15 "Radius of the crank";
  parameter SI.Length reach(min = 0.25, max = 0.8) = 0.45 "Length of the rod";
  parameter SI.Mass m(min = 0.5, max = 20) = 6 "Mass of the piston";

  inner MultiBody.World world(animateWorld = false, animateGravity = false)
    annotation(Placement(transformation(extent = {{-100, -10}, {-80, 10}})));
  MultiBody.Joints.Revolute bearing(stateSelect = StateSelect.always,
    phi(fixed = true), w(start = 8, fixed = true))
    annotation(Placement(transformation(extent = {{-60, 10}, {-40, 30}})));
  MultiBody.Parts.BodyCylinder flywheel(r = {0, 0, -0.05},
    r_shape = {0, 0, -0.03}, diameter = 0.42, density = 2700,
    color = {150, 160, 175})
    annotation(Placement(transformation(extent = {{-20, 45}, {0, 65}})));
  MultiBody.Parts.BodyBox crank(r = {throw, 0, 0}, width = 0.05, height = 0.03,
    density = 2700)
    annotation(Placement(transformation(extent = {{-20, 10}, {0, 30}})));
  MultiBody.Joints.Revolute pin(cylinderDiameter = 0.03)
    annotation(Placement(transformation(extent = {{10, 10}, {30, 30}})));
  MultiBody.Parts.BodyCylinder rod(r = {reach, 0, 0}, diameter = 0.025,
    density = 2700, color = {240, 170, 40})
    annotation(Placement(transformation(extent = {{40, 10}, {60, 30}})));
  MultiBody.Joints.RevolutePlanarLoopConstraint wrist(cylinderDiameter = 0.03)
    annotation(Placement(transformation(extent = {{70, 10}, {90, 30}})));
  MultiBody.Joints.Prismatic guide(s(start = throw + reach), animation = false)
    annotation(Placement(transformation(extent = {{-20, -30}, {0, -10}})));
  MultiBody.Parts.BodyShape piston(m = m, r = {0, 0, 0}, r_CM = {0, 0, 0},
    r_shape = {-0.02, 0, 0}, lengthDirection = {1, 0, 0}, length = 0.13,
    width = 0.1, animateSphere = false)
    annotation(Placement(transformation(extent = {{40, -30}, {60, -10}})));
equation
  connect(world.frame_b, bearing.frame_a)
    annotation(Line(points = {{-80, 0}, {-70, 0}, {-70, 20}, {-60, 20}}, color = {96, 108, 126}, thickness = 0.5));
  connect(bearing.frame_b, crank.frame_a)
    annotation(Line(points = {{-40, 20}, {-20, 20}}, color = {96, 108, 126}, thickness = 0.5));
  connect(bearing.frame_b, flywheel.frame_a)
    annotation(Line(points = {{-40, 20}, {-30, 20}, {-30, 55}, {-20, 55}}, color = {96, 108, 126}, thickness = 0.5));
  connect(crank.frame_b, pin.frame_a)
    annotation(Line(points = {{0, 20}, {10, 20}}, color = {96, 108, 126}, thickness = 0.5));
  connect(pin.frame_b, rod.frame_a)
    annotation(Line(points = {{30, 20}, {40, 20}}, color = {96, 108, 126}, thickness = 0.5));
  connect(rod.frame_b, wrist.frame_a)
    annotation(Line(points = {{60, 20}, {70, 20}}, color = {96, 108, 126}, thickness = 0.5));
  connect(world.frame_b, guide.frame_a)
    annotation(Line(points = {{-80, 0}, {-70, 0}, {-70, -20}, {-20, -20}}, color = {96, 108, 126}, thickness = 0.5));
  connect(guide.frame_b, piston.frame_a)
    annotation(Line(points = {{0, -20}, {40, -20}}, color = {96, 108, 126}, thickness = 0.5));
  connect(piston.frame_b, wrist.frame_b)
    annotation(Line(points = {{60, -20}, {93, -20}, {93, 20}, {90, 20}}, color = {96, 108, 126}, thickness = 0.5));

  annotation(experiment(StopTime = 4, Interval = 0.005, Tolerance = 1e-8),
    Diagram(coordinateSystem(extent = {{-110, -40}, {120, 80}})),
    Documentation(info = "<html>
<p>Four joints form a loop that leaves one degree of freedom, so the compiler
solves for the other coordinates at every step. Nothing drives the mechanism.
The flywheel slows whenever the piston borrows its energy, twice in each
turn.</p>
<p><b>Try:</b> shorten the rod's <code>reach</code> and see how far the piston's
acceleration departs from a sine.</p>
</html>",
      figures = {Figure(title = "Slider and crank", preferred = true, plots = {
        Plot(title = "Speed of the crank", curves = {
          Curve(y = bearing.w)}),
        Plot(title = "Acceleration of the piston", curves = {
          Curve(y = guide.a)})})}));
end SliderCrank;
