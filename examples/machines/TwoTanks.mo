model TwoTanks "Water finds the levels at which the flows agree"
  import Modelica.Blocks;
  import Modelica.Units.SI;
  import Orrery.Hydraulics;

  parameter SI.VolumeFlowRate inflow(min = 0, max = 6e-4) = 3e-4
    "Flow from the tap";
  parameter Real opening(min = 0, max = 1) = 0.6
    "The outlet valve after 20 minutes";

  Hydraulics.Reservoir well
    annotation(Placement(transformation(extent = {{-100, -20}, {-80, 0}})));
  Blocks.Sources.Constant tap(k = inflow)
    annotation(Placement(transformation(extent = {{-110, 50}, {-90, 70}})));
  Hydraulics.FlowSource pump
    annotation(Placement(transformation(extent = {{-80, 20}, {-60, 40}})));
  Hydraulics.Tank first(area = 0.02, level(fixed = true))
    annotation(Placement(transformation(extent = {{-50, 0}, {-30, 20}})));
  Hydraulics.Orifice link(area = 2e-4)
    annotation(Placement(transformation(extent = {{-20, -30}, {0, -10}})));
  Hydraulics.Tank second(area = 0.02, level(fixed = true))
    annotation(Placement(transformation(extent = {{10, 0}, {30, 20}})));
  Blocks.Sources.Step hand(offset = 1, height = opening - 1, startTime = 1200)
    annotation(Placement(transformation(extent = {{30, 40}, {50, 60}})));
  Hydraulics.Valve outlet(area = 2e-4)
    annotation(Placement(transformation(extent = {{50, -30}, {70, -10}})));
  Hydraulics.Reservoir drain
    annotation(Placement(transformation(extent = {{80, -50}, {100, -30}})));
equation
  connect(well.port, pump.port_a)
    annotation(Line(points = {{-90, 0}, {-90, 30}, {-80, 30}}, color = {14, 140, 176}, thickness = 0.5));
  connect(tap.y, pump.V_flow_set)
    annotation(Line(points = {{-89, 60}, {-70, 60}, {-70, 42}}, color = {52, 64, 140}));
  connect(pump.port_b, first.inlet)
    annotation(Line(points = {{-60, 30}, {-40, 30}, {-40, 20}}, color = {14, 140, 176}, thickness = 0.5));
  connect(first.port, link.port_a)
    annotation(Line(points = {{-40, 0}, {-40, -20}, {-20, -20}}, color = {14, 140, 176}, thickness = 0.5));
  connect(link.port_b, second.port)
    annotation(Line(points = {{0, -20}, {20, -20}, {20, 0}}, color = {14, 140, 176}, thickness = 0.5));
  connect(second.port, outlet.port_a)
    annotation(Line(points = {{20, 0}, {20, -20}, {50, -20}}, color = {14, 140, 176}, thickness = 0.5));
  connect(hand.y, outlet.opening)
    annotation(Line(points = {{51, 50}, {60, 50}, {60, -8}}, color = {52, 64, 140}));
  connect(outlet.port_b, drain.port)
    annotation(Line(points = {{70, -20}, {90, -20}, {90, -30}}, color = {14, 140, 176}, thickness = 0.5));

  annotation(experiment(StopTime = 3600),
    Diagram(coordinateSystem(extent = {{-120, -60}, {110, 80}})),
    Documentation(info = "<html>
<p>Each tank fills until its head drives out as much as comes in. Flow through
an orifice follows the square root of the head, so the system is nonlinear: the
fuller the tanks, the more slowly they settle.</p>
<p><b>Try:</b> halve the <code>inflow</code>. By what factor do the final levels
fall?</p>
</html>",
      figures = {Figure(title = "Two tanks", preferred = true, plots = {
        Plot(title = "Levels", curves = {
          Curve(y = first.level, legend = "first"),
          Curve(y = second.level, legend = "second")})})}));
end TwoTanks;
