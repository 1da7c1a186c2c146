model LightBulb "A cold filament draws a rush of current"
  import Modelica.Electrical.Analog;
  import Modelica.Thermal.HeatTransfer;
  import Modelica.Units.SI;

  parameter SI.Voltage V(min = 2, max = 16) = 12 "Supply";
  parameter SI.HeatCapacity C(min = 5e-4, max = 0.01) = 0.002
    "Heat capacity of the filament";

  Analog.Sources.StepVoltage supply(V = V, startTime = 0.02)
    annotation(Placement(transformation(origin = {-70, 0}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  Analog.Basic.Resistor wire(R = 0.6, T_ref = 293.15, alpha = 0.0045,
    useHeatPort = true)
    annotation(Placement(transformation(origin = {-30, 0}, extent = {{10, -10}, {-10, 10}}, rotation = 90)));
  Analog.Basic.Ground ground
    annotation(Placement(transformation(extent = {{-60, -50}, {-40, -30}})));
  HeatTransfer.Components.HeatCapacitor filament(C = C, T(fixed = true))
    annotation(Placement(transformation(extent = {{0, 20}, {20, 40}})));
  HeatTransfer.Components.BodyRadiation glow(Gr = 6.5e-6)
    annotation(Placement(transformation(extent = {{40, -10}, {60, 10}})));
  HeatTransfer.Sources.FixedTemperature room(T = 293.15)
    annotation(Placement(transformation(extent = {{100, -10}, {80, 10}})));
equation
  connect(supply.p, wire.p)
    annotation(Line(points = {{-70, 10}, {-70, 11}, {-30, 11}, {-30, 10}}, color = {24, 100, 200}));
  connect(wire.n, ground.p)
    annotation(Line(points = {{-30, -10}, {-30, -20}, {-50, -20}, {-50, -30}}, color = {24, 100, 200}));
  connect(supply.n, ground.p)
    annotation(Line(points = {{-70, -10}, {-70, -20}, {-50, -20}, {-50, -30}}, color = {24, 100, 200}));
  connect(wire.heatPort, glow.port_a)
    annotation(Line(points = {{-20, 0}, {40, 0}}, color = {206, 66, 43}));
  connect(filament.port, glow.port_a)
    annotation(Line(points = {{10, 20}, {10, 0}, {40, 0}}, color = {206, 66, 43}));
  connect(glow.port_b, room.port)
    annotation(Line(points = {{60, 0}, {80, 0}}, color = {206, 66, 43}));

  annotation(experiment(StopTime = 0.5),
    Diagram(coordinateSystem(extent = {{-90, -60}, {110, 50}})),
    Documentation(info = "<html>
<p>Tungsten has twelve times more resistance white-hot than cold, so the first
current is twelve times the last. That is why bulbs fail at the moment they are
switched on. The temperature settles where radiation, which grows with its
fourth power, carries off the electrical power.</p>
<p><b>Try:</b> halve <code>V</code>. The current does not halve; why not?</p>
</html>",
      figures = {Figure(title = "Light bulb", preferred = true, plots = {
        Plot(title = "Current", curves = {
          Curve(y = wire.i)}),
        Plot(title = "Filament", curves = {
          Curve(y = filament.T)})})}));
end LightBulb;
