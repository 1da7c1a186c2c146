model Windup "Two controllers hit the same limit; one knows it"
  import Modelica.Blocks;
  import Modelica.Units.SI;

  parameter Real limit(min = 1.05, max = 5) = 1.3
    "Most that the actuator can give";
  parameter Real gain(min = 1, max = 10) = 4 "Gain of both controllers";
  parameter SI.Time Ti(min = 0.3, max = 3) = 1 "Their integral time";

  Blocks.Sources.Step target(startTime = 0.5)
    annotation(Placement(transformation(extent = {{-100, 20}, {-80, 40}})));
  Blocks.Math.Feedback error
    annotation(Placement(transformation(extent = {{-60, 20}, {-40, 40}})));
  Blocks.Continuous.PI unaware(k = gain, T = Ti, x(fixed = true))
    annotation(Placement(transformation(extent = {{-30, 20}, {-10, 40}})));
  Blocks.Nonlinear.Limiter actuator(uMax = limit)
    annotation(Placement(transformation(extent = {{10, 20}, {30, 40}})));
  Blocks.Continuous.FirstOrder plant1(T = 2, y(fixed = true))
    annotation(Placement(transformation(extent = {{50, 20}, {70, 40}})));
  Blocks.Continuous.LimPID aware(
    controllerType = Blocks.Types.SimpleController.PI, k = gain, Ti = Ti,
    yMax = limit)
    annotation(Placement(transformation(extent = {{-10, -40}, {10, -20}})));
  Blocks.Continuous.FirstOrder plant2(T = 2, y(fixed = true))
    annotation(Placement(transformation(extent = {{50, -40}, {70, -20}})));
equation
  connect(target.y, error.u1)
    annotation(Line(points = {{-79, 30}, {-58, 30}}, color = {52, 64, 140}));
  connect(error.y, unaware.u)
    annotation(Line(points = {{-41, 30}, {-32, 30}}, color = {52, 64, 140}));
  connect(unaware.y, actuator.u)
    annotation(Line(points = {{-9, 30}, {8, 30}}, color = {52, 64, 140}));
  connect(actuator.y, plant1.u)
    annotation(Line(points = {{31, 30}, {48, 30}}, color = {52, 64, 140}));
  connect(plant1.y, error.u2)
    annotation(Line(points = {{71, 30}, {73, 30}, {73, 10}, {-50, 10}, {-50, 22}}, color = {52, 64, 140}));
  connect(target.y, aware.u_s)
    annotation(Line(points = {{-79, 30}, {-60, 30}, {-60, -30}, {-12, -30}}, color = {52, 64, 140}));
  connect(aware.y, plant2.u)
    annotation(Line(points = {{11, -30}, {48, -30}}, color = {52, 64, 140}));
  connect(plant2.y, aware.u_m)
    annotation(Line(points = {{71, -30}, {73, -30}, {73, -50}, {0, -50}, {0, -42}}, color = {52, 64, 140}));

  annotation(experiment(StopTime = 16),
    Diagram(coordinateSystem(extent = {{-110, -70}, {100, 50}})),
    Documentation(info = "<html>
<p>While the actuator is at its limit, a plain PI controller goes on integrating
an error that it can do nothing about. It must then overshoot to work that
integral off. The second controller drains its integral by what the limit cuts
away.</p>
<p><b>Try:</b> raise <code>limit</code> until the two curves coincide.</p>
</html>",
      figures = {Figure(title = "Integrator windup", preferred = true, plots = {
        Plot(title = "Outputs", curves = {
          Curve(y = plant1.y, legend = "plain"),
          Curve(y = plant2.y, legend = "with anti-windup")}),
        Plot(title = "Actuators", curves = {
          Curve(y = actuator.y, legend = "plain"),
          Curve(y = aware.y, legend = "with anti-windup")})})}));
end Windup;
