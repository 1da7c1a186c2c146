model TankValve "Hold the level at the mark while the demand changes"
  import Modelica.Blocks;
  import Modelica.Units.SI;
  import Orrery.Hydraulics;

  Blocks.Interfaces.RealInput opening(min = 0, max = 1, start = 0.6) "The supply valve"
    annotation(Placement(transformation(origin = {-100, 70}, extent = {{-8, -8}, {8, 8}})));

  parameter SI.Length mark(min = 0.1, max = 0.9) = 0.5 "The level to hold";
  parameter SI.Time lag(min = 0.1, max = 5) = 1 "How slowly the valve follows";
  parameter Real variation(min = 0, max = 0.25) = 0.2 "Of the demand";

  Hydraulics.Reservoir mains(p = 2e4)
    annotation(Placement(transformation(extent = {{-100, -10}, {-80, 10}})));
  Blocks.Continuous.FirstOrder motor(T = lag, y_start = 0.6,
    initType = Blocks.Types.Init.InitialOutput)
    annotation(Placement(transformation(origin = {-65, 70}, extent = {{-8, -8}, {8, 8}})));
  Hydraulics.Valve supply(area = 5e-4)
    annotation(Placement(transformation(extent = {{-60, 10}, {-40, 30}})));
  Hydraulics.Tank tank(area = 0.012, height = 1, level(start = 0.5, fixed = true))
    annotation(Placement(transformation(extent = {{-25, -35}, {25, 15}})));
  Blocks.Sources.Sine demand(offset = 0.75, amplitude = variation, f = 0.05)
    annotation(Placement(transformation(origin = {80, -10}, extent = {{8, -8}, {-8, 8}})));
  Hydraulics.Valve outlet(area = 8e-4)
    annotation(Placement(transformation(extent = {{40, -60}, {60, -40}})));
  Hydraulics.Reservoir drain
    annotation(Placement(transformation(extent = {{80, -80}, {100, -60}})));
  SI.Length wanted = mark;
  Real penalty(unit = "m.s", start = 0, fixed = true) "The error, added up";
equation
  der(penalty) = abs(tank.level - mark);
  when tank.level > 0.99 then
    terminate("The tank has run over");
  end when;
  connect(opening, motor.u)
    annotation(Line(points = {{-100, 70}, {-74.6, 70}}, color = {52, 64, 140}));
  connect(motor.y, supply.opening)
    annotation(Line(points = {{-56.2, 70}, {-50, 70}, {-50, 32}}, color = {52, 64, 140}));
  connect(mains.port, supply.port_a)
    annotation(Line(points = {{-90, 10}, {-90, 20}, {-60, 20}}, color = {14, 140, 176}, thickness = 0.5));
  connect(supply.port_b, tank.inlet)
    annotation(Line(points = {{-40, 20}, {0, 20}, {0, 15}}, color = {14, 140, 176}, thickness = 0.5));
  connect(tank.port, outlet.port_a)
    annotation(Line(points = {{0, -35}, {0, -50}, {40, -50}}, color = {14, 140, 176}, thickness = 0.5));
  connect(demand.y, outlet.opening)
    annotation(Line(points = {{71.2, -10}, {50, -10}, {50, -38}}, color = {52, 64, 140}));
  connect(outlet.port_b, drain.port)
    annotation(Line(points = {{60, -50}, {90, -50}, {90, -60}}, color = {14, 140, 176}, thickness = 0.5));

  annotation(experiment(StopTime = 40),
    __Orrery(live = true, controls = {
      Control(name = "opening", keys = {"ArrowDown", "ArrowUp"}, gamepadAxis = 1,
        momentary = false)}),
    Diagram(coordinateSystem(extent = {{-110, -90}, {110, 90}})),
    Documentation(info = "<html>
<p>Work the supply valve with its slider, or with the up and down arrows. Hold
the level at the mark while the demand rises and falls.</p>
<p>The valve lags behind your hand and the level behind the valve. If you wait
for the level to be right before you ease off, you overshoot.</p>
<p><b>Try:</b> keep the <code>penalty</code> under 1 for the first 40 s. Then
raise the <code>lag</code>.</p>
</html>",
      figures = {Figure(title = "Tank and valve", preferred = true, plots = {
        Plot(title = "Level", curves = {
          Curve(y = tank.level, legend = "actual"),
          Curve(y = wanted)}),
        Plot(title = "Flows", y = Axis(unit = "l/s"), curves = {
          Curve(y = supply.V_flow, legend = "in"),
          Curve(y = outlet.V_flow, legend = "out")}),
        Plot(title = "Penalty", curves = {
          Curve(y = penalty)})})}));
end TankValve;
