model DoublePendulum "Two links are enough for chaos"
  import Modelica.Mechanics.MultiBody;
  import Modelica.Units.SI;

  parameter SI.Angle lift(min = 0.05, max = 3.1) = 2
    "Angle at which it is let go";
  parameter SI.Length upperLength(min = 0.2, max = 1) = 0.5 "Upper link";
  parameter SI.Length lowerLength(min = 0.2, max = 1) = 0.4 "Lower link";

  inner MultiBody.World world(animateWorld = false, animateGravity = false)
    annotation(Placement(transformation(extent = {{-90, -10}, {-70, 10}})));
  MultiBody.Joints.Revolute shoulder(cylinderColor = {70, 80, 95},
    phi(start = lift, fixed = true), w(fixed = true))
    annotation(Placement(transformation(extent = {{-50, -10}, {-30, 10}})));
  MultiBody.Parts.BodyBox upper(r = {0, -upperLength, 0},
    widthDirection = {1, 0, 0}, width = 0.05, height = 0.02,
    color = {50, 130, 220})
    annotation(Placement(transformation(extent = {{-10, -10}, {10, 10}})));
  MultiBody.Joints.Revolute elbow(cylinderColor = {70, 80, 95},
    phi(fixed = true), w(fixed = true))
    annotation(Placement(transformation(extent = {{30, -10}, {50, 10}})));
  MultiBody.Parts.BodyBox lower(r = {0, -lowerLength, 0},
    r_shape = {0, 0, 0.025}, lengthDirection = {0, -1, 0}, length = lowerLength,
    widthDirection = {1, 0, 0}, width = 0.05, height = 0.02,
    color = {240, 150, 40})
    annotation(Placement(transformation(extent = {{70, -10}, {90, 10}})));
equation
  connect(world.frame_b, shoulder.frame_a)
    annotation(Line(points = {{-70, 0}, {-50, 0}}, color = {96, 108, 126}, thickness = 0.5));
  connect(shoulder.frame_b, upper.frame_a)
    annotation(Line(points = {{-30, 0}, {-10, 0}}, color = {96, 108, 126}, thickness = 0.5));
  connect(upper.frame_b, elbow.frame_a)
    annotation(Line(points = {{10, 0}, {30, 0}}, color = {96, 108, 126}, thickness = 0.5));
  connect(elbow.frame_b, lower.frame_a)
    annotation(Line(points = {{50, 0}, {70, 0}}, color = {96, 108, 126}, thickness = 0.5));

  annotation(experiment(StopTime = 12, Interval = 0.01, Tolerance = 1e-10),
    Diagram(coordinateSystem(extent = {{-100, -20}, {100, 20}})),
    Documentation(info = "<html>
<p>Bodies and joints are connected just as resistors are, and the compiler
reduces their hundreds of equations to two angles and two speeds.</p>
<p>Small swings are a sum of two regular modes. Large ones are chaotic: energy
is conserved, but the path cannot be foretold for long.</p>
<p>Nor can it be computed for long. Where the charts are shaded, two runs at the
finest tolerances have parted, so the motion is a possible one, not the true one.</p>
<p><b>Try:</b> change <code>lift</code> by a tenth of a degree and see when the
curves part. Then bring it down to 15°, and the shading goes.</p>
</html>",
      figures = {Figure(title = "Double pendulum", preferred = true, plots = {
        Plot(title = "Angles", curves = {
          Curve(y = shoulder.phi, legend = "shoulder"),
          Curve(y = elbow.phi, legend = "elbow")}),
        Plot(title = "Path of the tip", curves = {
          Curve(x = lower.frame_b.r_0[1], y = lower.frame_b.r_0[2])})})}));
end DoublePendulum;
