model HydraulicLift "A small pump raises a tonne on a spring of oil"
  import Modelica.Blocks;
  import Modelica.Constants.g_n;
  import Modelica.Mechanics.Rotational;
  import Modelica.Mechanics.Translational;
  import Modelica.Units.SI;
  import Orrery.Hydraulics;

  parameter SI.Mass m(min = 100, max = 3000) = 1000 "Load";
  parameter SI.AngularVelocity speed(min = 20, max = 300) = 150
    "Speed of the pump";
  parameter SI.BulkModulus stiffness(min = 5e7, max = 1.5e9) = 3e8
    "Of oil and hoses";

  Blocks.Sources.Trapezoid command(amplitude = speed, startTime = 0.3,
    rising = 0.05, width = 1.5, falling = 0.05, period = 10)
    annotation(Placement(transformation(extent = {{-120, 30}, {-100, 50}})));
  Rotational.Sources.Speed motor(exact = true)
    annotation(Placement(transformation(extent = {{-80, 30}, {-60, 50}})));
  Hydraulics.Reservoir sump
    annotation(Placement(transformation(extent = {{-90, -30}, {-70, -10}})));
  Hydraulics.Pump pump(displacement = 1e-5)
    annotation(Placement(transformation(extent = {{-60, -10}, {-40, 10}})));
  Hydraulics.Piston ram(area = 0.002, V0 = 0.002, bulkModulus = stiffness,
    p(start = m*g_n/0.002, fixed = true))
    annotation(Placement(transformation(extent = {{-20, -10}, {0, 10}})));
  Translational.Components.Mass platform(m = m, s(fixed = true),
    v(fixed = true))
    annotation(Placement(transformation(extent = {{20, -10}, {40, 10}})));
  Translational.Sources.ConstantForce weight(f_constant = -m*g_n)
    annotation(Placement(transformation(extent = {{80, -10}, {60, 10}})));
  Translational.Components.Damper seals(d = 8000)
    annotation(Placement(transformation(extent = {{20, -50}, {40, -30}})));
  Translational.Components.Fixed frame
    annotation(Placement(transformation(extent = {{60, -50}, {80, -30}})));
equation
  connect(command.y, motor.w_ref)
    annotation(Line(points = {{-99, 40}, {-82, 40}}, color = {52, 64, 140}));
  connect(motor.flange, pump.flange)
    annotation(Line(points = {{-60, 40}, {-50, 40}, {-50, 10}}, color = {45, 55, 72}));
  connect(sump.port, pump.port_a)
    annotation(Line(points = {{-80, -10}, {-80, 0}, {-60, 0}}, color = {14, 140, 176}, thickness = 0.5));
  connect(pump.port_b, ram.port)
    annotation(Line(points = {{-40, 0}, {-20, 0}}, color = {14, 140, 176}, thickness = 0.5));
  connect(ram.flange, platform.flange_a)
    annotation(Line(points = {{0, 0}, {20, 0}}, color = {26, 134, 96}));
  connect(platform.flange_b, weight.flange)
    annotation(Line(points = {{40, 0}, {60, 0}}, color = {26, 134, 96}));
  connect(ram.flange, seals.flange_a)
    annotation(Line(points = {{0, 0}, {10, 0}, {10, -40}, {20, -40}}, color = {26, 134, 96}));
  connect(seals.flange_b, frame.flange)
    annotation(Line(points = {{40, -40}, {70, -40}}, color = {26, 134, 96}));

  annotation(experiment(StopTime = 4, Interval = 0.004),
    Diagram(coordinateSystem(extent = {{-130, -60}, {90, 60}})),
    Documentation(info = "<html>
<p>The pump sets the flow and so the speed. The load sets the pressure. Oil and
hoses give a little, so the platform bobs on them as on a spring each time the
pump starts or stops.</p>
<p><b>Try:</b> triple the load <code>m</code>. Which changes, the height reached
or the pressure?</p>
</html>",
      figures = {Figure(title = "Hydraulic lift", preferred = true, plots = {
        Plot(title = "Height", curves = {
          Curve(y = platform.s)}),
        Plot(title = "Pressure", curves = {
          Curve(y = ram.p)})})}));
end HydraulicLift;
