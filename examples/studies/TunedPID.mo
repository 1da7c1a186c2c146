model TunedPID "Let a search tune a controller"
  import Modelica.Units.SI;

  parameter Real Kp(min = 0.2, max = 10) = 3 "Gain";
  parameter SI.Time Ti(min = 0.5, max = 15) = 2.5 "Integral time";
  parameter SI.Time Td(min = 0.05, max = 3) = 0.1 "Derivative time";
  parameter Real most(min = 1.2, max = 5) = 2.5
    "Most that the actuator can give";

  Modelica.Blocks.Sources.Step target(startTime = 0)
    annotation(Placement(transformation(extent = {{-100, -10}, {-80, 10}})));
  Modelica.Blocks.Continuous.LimPID controller(k = Kp, Ti = Ti, Td = Td,
    yMax = most)
    annotation(Placement(transformation(extent = {{-60, -10}, {-40, 10}})));
  Modelica.Blocks.Continuous.FirstOrder valve(T = 0.5, y(fixed = true))
    annotation(Placement(transformation(extent = {{-20, -10}, {0, 10}})));
  Modelica.Blocks.Continuous.FirstOrder tank(T = 3, y(fixed = true))
    annotation(Placement(transformation(extent = {{20, -10}, {40, 10}})));
  Modelica.Blocks.Continuous.FirstOrder sensor(T = 1, y(fixed = true))
    annotation(Placement(transformation(extent = {{60, -10}, {80, 10}})));
equation
  connect(target.y, controller.u_s);
  connect(controller.y, valve.u);
  connect(valve.y, tank.u);
  connect(tank.y, sensor.u);
  connect(sensor.y, controller.u_m);

  annotation(experiment(StopTime = 25),
    Documentation(info = "<html>
<p>The search moves the three gains until the area between the curve and its
target is least, with no more overshoot than the limit allows. <b>Keep these
values</b> moves the sliders there.</p>
<p><b>Try:</b> lower <code>most</code>, and the search finds other gains. Then
add a limit on the <i>rise time</i>, and tighten it until it cannot be met.</p>
</html>",
      figures = {Figure(title = "Tuning a PID", preferred = true, plots = {
        Plot(title = "Step response", curves = {
          Curve(y = target.y, legend = "wanted"),
          Curve(y = sensor.y, legend = "actual")}),
        Plot(title = "Actuator", curves = {Curve(y = controller.y)})})}));
end TunedPID;
