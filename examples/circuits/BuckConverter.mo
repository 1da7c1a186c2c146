model BuckConverter "A fast switch lowers a voltage without wasting power"
  import Modelica.Blocks;
  import Modelica.Electrical.Analog;
  import Modelica.Units.SI;

  parameter Real duty(min = 0.1, max = 0.9) = 0.4
    "Share of the time the switch is closed";
  parameter SI.Resistance R(min = 2, max = 100) = 4 "Load";
  parameter SI.Frequency f(min = 2000, max = 20000) = 10000
    "Switching frequency";

  Analog.Sources.ConstantVoltage battery(V = 24)
    annotation(Placement(transformation(origin = {-80, 0}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  Analog.Ideal.IdealClosingSwitch switch
    annotation(Placement(transformation(extent = {{-60, 20}, {-40, 40}})));
  Blocks.Sources.BooleanPulse pwm(width = 100*duty, period = 1/f)
    annotation(Placement(transformation(extent = {{-90, 50}, {-70, 70}})));
  Analog.Ideal.IdealDiode diode
    annotation(Placement(transformation(origin = {-20, 0}, extent = {{-10, -10}, {10, 10}}, rotation = 90)));
  Analog.Basic.Inductor coil(L = 5e-4, i(fixed = true))
    annotation(Placement(transformation(extent = {{0, 20}, {20, 40}})));
  Analog.Basic.Capacitor capacitor(C = 5e-5, v(fixed = true))
    annotation(Placement(transformation(origin = {40, 0}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  Analog.Basic.Resistor load(R = R)
    annotation(Placement(transformation(origin = {80, 0}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  Analog.Basic.Ground ground
    annotation(Placement(transformation(extent = {{-30, -50}, {-10, -30}})));
equation
  connect(battery.p, switch.p)
    annotation(Line(points = {{-80, 10}, {-80, 30}, {-60, 30}}, color = {24, 100, 200}));
  connect(pwm.y, switch.control)
    annotation(Line(points = {{-69, 60}, {-50, 60}, {-50, 42}}, color = {186, 60, 160}));
  connect(switch.n, coil.p)
    annotation(Line(points = {{-40, 30}, {0, 30}}, color = {24, 100, 200}));
  connect(diode.n, coil.p)
    annotation(Line(points = {{-20, 10}, {-20, 30}, {0, 30}}, color = {24, 100, 200}));
  connect(coil.n, capacitor.p)
    annotation(Line(points = {{20, 30}, {40, 30}, {40, 10}}, color = {24, 100, 200}));
  connect(coil.n, load.p)
    annotation(Line(points = {{20, 30}, {80, 30}, {80, 10}}, color = {24, 100, 200}));
  connect(diode.p, ground.p)
    annotation(Line(points = {{-20, -10}, {-20, -30}}, color = {24, 100, 200}));
  connect(battery.n, ground.p)
    annotation(Line(points = {{-80, -10}, {-80, -20}, {-20, -20}, {-20, -30}}, color = {24, 100, 200}));
  connect(capacitor.n, ground.p)
    annotation(Line(points = {{40, -10}, {40, -20}, {-20, -20}, {-20, -30}}, color = {24, 100, 200}));
  connect(load.n, ground.p)
    annotation(Line(points = {{80, -10}, {80, -20}, {-20, -20}, {-20, -30}}, color = {24, 100, 200}));

  annotation(experiment(StopTime = 0.00395, Interval = 4e-6),
    Diagram(coordinateSystem(extent = {{-100, -60}, {100, 80}})),
    Documentation(info = "<html>
<p>With the switch closed, the coil's current rises. With it open, the current
goes on through the diode and falls. In steady operation the two balance, which
makes the output <code>duty</code> times the input.</p>
<p><b>Try:</b> raise <code>R</code> until the coil's current touches zero in
each cycle. Does the rule still hold?</p>
</html>",
      figures = {Figure(title = "Buck converter", preferred = true, plots = {
        Plot(title = "Output voltage", curves = {
          Curve(y = load.v)}),
        Plot(title = "Coil current", curves = {
          Curve(y = coil.i)})})}));
end BuckConverter;
