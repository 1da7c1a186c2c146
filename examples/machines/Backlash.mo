model Backlash "Play in a coupling makes a smooth drive rattle"
  import Modelica.Blocks;
  import Modelica.Mechanics.Rotational;
  import Modelica.Units.SI;

  parameter SI.Angle play(min = 0, max = 0.3) = 0.1 "Whole width of the gap";
  parameter SI.RotationalDampingConstant d(min = 0, max = 10) = 1.5
    "Damping in contact";

  Blocks.Sources.Cosine command(amplitude = 2, f = 0.5)
    annotation(Placement(transformation(extent = {{-90, -10}, {-70, 10}})));
  Rotational.Sources.Torque drive
    annotation(Placement(transformation(extent = {{-50, -10}, {-30, 10}})));
  Rotational.Components.Inertia motor(J = 0.1, phi(fixed = true),
    w(fixed = true))
    annotation(Placement(transformation(extent = {{-20, -10}, {0, 10}})));
  Rotational.Components.ElastoBacklash coupling(c = 2000, d = d, b = play,
    phi_rel(fixed = true), w_rel(fixed = true))
    annotation(Placement(transformation(extent = {{10, -10}, {30, 10}})));
  Rotational.Components.Inertia load(J = 0.3)
    annotation(Placement(transformation(extent = {{40, -10}, {60, 10}})));
equation
  connect(command.y, drive.tau)
    annotation(Line(points = {{-69, 0}, {-52, 0}}, color = {52, 64, 140}));
  connect(drive.flange, motor.flange_a)
    annotation(Line(points = {{-30, 0}, {-20, 0}}, color = {45, 55, 72}));
  connect(motor.flange_b, coupling.flange_a)
    annotation(Line(points = {{0, 0}, {10, 0}}, color = {45, 55, 72}));
  connect(coupling.flange_b, load.flange_a)
    annotation(Line(points = {{30, 0}, {40, 0}}, color = {45, 55, 72}));

  annotation(experiment(StopTime = 3, Interval = 0.002, Tolerance = 1e-8),
    Diagram(coordinateSystem(extent = {{-100, -20}, {70, 20}})),
    Documentation(info = "<html>
<p>Whenever the torque reverses, the motor crosses the gap alone, strikes the
other side and bounces. The blows are many times larger than the torque that
drives it.</p>
<p><b>Try:</b> close the <code>play</code> step by step and note the peak
torque.</p>
</html>",
      figures = {Figure(title = "Backlash", preferred = true, plots = {
        Plot(title = "Speeds", curves = {
          Curve(y = motor.w, legend = "motor"),
          Curve(y = load.w, legend = "load")}),
        Plot(title = "Torque in the coupling", curves = {
          Curve(y = coupling.tau)})})}));
end Backlash;
