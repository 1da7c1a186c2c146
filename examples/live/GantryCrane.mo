lagrangian GantryCrane "Carry a load to the pad, and leave it hanging still"
  import Modelica.Constants.g_n;
  import Modelica.Mechanics.MultiBody.Visualizers.Advanced.Shape;
  import Modelica.Units.SI;

  input Real drive(min = -1, max = 1) "Share of the top speed";
  input Boolean assist "Let the trolley follow the swing";

  parameter SI.Length l(min = 1, max = 4) = 3.6 "Length of the rope";
  parameter SI.Velocity top(min = 0.5, max = 3) = 1.5 "Top speed";
  parameter SI.Angle sway(min = -0.3, max = 0.3) = 0.05 "First angle of the rope";
  constant SI.Mass M = 400 "The trolley", m = 200 "The load";
  constant SI.Position pad = 3 "Where the load must go";

  coordinate SI.Position x(start = -3) "Position of the trolley";
  coordinate SI.Angle theta(start = sway) "Angle of the rope";
  SI.Position r[2] = {x + l*sin(theta), 4.6 - l*cos(theta)} "The load";
  SI.Position miss = r[1] - pad "From the pad to the load";
  SI.Length swing = l*sqrt(theta^2 + l*der(theta)^2/g_n + 1e-12)
    "How far the load swings";
  Boolean delivered = abs(x - pad) < 0.4 and swing < 0.1;

  // The drive slows down before either end of the beam.
  SI.Velocity wanted = max(-2*(4.5 + x), min(2*(4.5 - x),
    top*drive + (if assist then sqrt(g_n*l)*sin(theta) else 0)));
  SI.Force F = 8*(M + m)*(wanted - der(x)) "Force of the drive";

  Shape beam(r = {-5.1, 4.85, 0}, length = 10.2, width = 0.22, height = 0.3,
    color = {235, 185, 50});
  Shape leg[2](r = {{-5, 0, 0}, {5, 0, 0}}, each lengthDirection = {0, 1, 0},
    each widthDirection = {1, 0, 0}, each length = 4.74, each width = 0.2,
    each height = 0.3, each color = {235, 185, 50});
  Shape target(r = {pad - 0.7, 0.03, 0}, length = 1.4, width = 0.06, height = 1.2,
    color = if delivered then {40, 190, 110} else {130, 140, 155});
  Shape trolley(r = {x - 0.4, 4.62, 0}, length = 0.8, width = 0.26, height = 0.5,
    color = {50, 130, 220});
  Shape rope(shapeType = "cylinder", r = {x, 4.6, 0},
    lengthDirection = {sin(theta), -cos(theta), 0}, length = l, width = 0.04,
    height = 0.04, color = {95, 105, 122});
  Shape load(r = {r[1], r[2], 0}, r_shape = {-0.4, 0, 0}, length = 0.8,
    width = 0.6, height = 0.6, color = {215, 90, 60});
energy
  kinetic M*der(x)^2/2 + m*der(r)*der(r)/2;
  potential m*g_n*r[2];
  force F on x;

  annotation(experiment(StopTime = 15, Interval = 0.02),
    __Orrery(live = true, controls = {
      Control(name = "drive", keys = {"ArrowLeft", "ArrowRight"}, stick = "x"),
      Control(name = "assist", keys = {"c"}, gamepadButton = 0, momentary = false)}),
    Documentation(info = "<html>
<p>Drive the load over the pad with the arrow keys or the stick. The pad turns
green once the load swings by less than 10 cm.</p>
<p>Starting and stopping each set off a swing. If you stop one whole period
after you started, the second cancels the first. The period is 2π sqrt(l/g),
here 3.8 s.</p>
<p><b>Try:</b> kill a swing by moving the trolley towards the load. Then press
<b>C</b>, and the drive does that for you.</p>
</html>",
      figures = {Figure(title = "Gantry crane", preferred = true, plots = {
        Plot(title = "Distance from the pad", curves = {
          Curve(y = miss)}),
        Plot(title = "Swing", curves = {
          Curve(y = swing)})})}));
end GantryCrane;
