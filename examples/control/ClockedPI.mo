model ClockedPI "A digital speed loop with a clock of its own"
  import Modelica.Blocks;
  import Modelica.Clocked;
  import Modelica.Mechanics.Rotational;
  import Modelica.Units.SI;

  parameter SI.Time period(min = 0.01, max = 0.4) = 0.1 "Time between ticks";
  parameter Real gain(min = 0.5, max = 12) = 4 "Gain";
  parameter SI.Time Ti(min = 0.1, max = 3) = 0.6 "Integral time";

  Blocks.Sources.Step target(height = 10, startTime = 0.25)
    annotation(Placement(transformation(extent = {{-130, -10}, {-110, 10}})));
  Blocks.Math.Feedback error
    annotation(Placement(transformation(extent = {{-100, -10}, {-80, 10}})));
  Clocked.RealSignals.Sampler.SampleClocked sampler
    annotation(Placement(transformation(extent = {{-70, -10}, {-50, 10}})));
  Clocked.ClockSignals.Clocks.PeriodicRealClock clock(period = period)
    annotation(Placement(transformation(extent = {{-86, -40}, {-66, -20}})));
  Clocked.RealSignals.NonPeriodic.PI controller(k = gain, T = Ti)
    annotation(Placement(transformation(extent = {{-30, -10}, {-10, 10}})));
  Clocked.RealSignals.Sampler.Hold holder
    annotation(Placement(transformation(extent = {{10, -10}, {30, 10}})));
  Rotational.Sources.Torque motor
    annotation(Placement(transformation(extent = {{50, -10}, {70, 10}})));
  Rotational.Components.Inertia wheel(J = 1, phi(fixed = true), w(fixed = true))
    annotation(Placement(transformation(extent = {{80, -10}, {100, 10}})));
  Rotational.Sensors.SpeedSensor tacho
    annotation(Placement(transformation(extent = {{70, -66}, {50, -46}})));
equation
  connect(target.y, error.u1)
    annotation(Line(points = {{-109, 0}, {-98, 0}}, color = {52, 64, 140}));
  connect(error.y, sampler.u)
    annotation(Line(points = {{-81, 0}, {-72, 0}}, color = {52, 64, 140}));
  connect(clock.y, sampler.clock)
    annotation(Line(points = {{-65, -30}, {-60, -30}, {-60, -12}}, color = {120, 90, 190}));
  connect(sampler.y, controller.u)
    annotation(Line(points = {{-49, 0}, {-32, 0}}, color = {52, 64, 140}));
  connect(controller.y, holder.u)
    annotation(Line(points = {{-9, 0}, {8, 0}}, color = {52, 64, 140}));
  connect(holder.y, motor.tau)
    annotation(Line(points = {{31, 0}, {48, 0}}, color = {52, 64, 140}));
  connect(motor.flange, wheel.flange_a)
    annotation(Line(points = {{70, 0}, {80, 0}}, color = {45, 55, 72}));
  connect(wheel.flange_b, tacho.flange)
    annotation(Line(points = {{100, 0}, {103, 0}, {103, -56}, {70, -56}}, color = {45, 55, 72}));
  connect(tacho.w, error.u2)
    annotation(Line(points = {{49, -56}, {-90, -56}, {-90, -8}}, color = {52, 64, 140}));

  annotation(experiment(StopTime = 4),
    Diagram(coordinateSystem(extent = {{-140, -80}, {130, 20}})),
    Documentation(info = "<html>
<p>Between the sampler and the hold, signals exist only at the ticks of a clock.
The period is stated once, and the compiler works out which equations belong to
it. The controller asks its clock for the interval, so its tuning means the same
at any rate.</p>
<p><b>Try:</b> lengthen <code>period</code> and watch a well-damped loop turn
restless.</p>
</html>",
      figures = {Figure(title = "Clocked PI controller", preferred = true, plots = {
        Plot(title = "Speed", curves = {
          Curve(y = target.y, legend = "wanted"),
          Curve(y = wheel.w, legend = "actual")}),
        Plot(title = "Torque", curves = {
          Curve(y = holder.y)})})}));
end ClockedPI;
