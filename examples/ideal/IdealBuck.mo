model IdealBuck "One circuit, three sets of equations"
  import Modelica.Blocks;
  import Modelica.Electrical.Analog;
  import Modelica.Units.SI;

  parameter Real duty(min = 0.05, max = 0.6) = 0.3
    "Share of the time the switch is closed";
  parameter SI.Voltage V(min = 3, max = 20) = 9 "Of the battery";

  Analog.Sources.ConstantVoltage supply(V = 24)
    annotation(Placement(transformation(origin = {-80, 0}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  Analog.Ideal.IdealClosingSwitch switch(Ron = 0, Goff = 0)
    annotation(Placement(transformation(extent = {{-60, 20}, {-40, 40}})));
  Blocks.Sources.BooleanPulse pwm(width = 100*duty, period = 1e-4)
    annotation(Placement(transformation(extent = {{-90, 50}, {-70, 70}})));
  Analog.Ideal.IdealDiode diode(Ron = 0, Goff = 0)
    annotation(Placement(transformation(origin = {-20, 0}, extent = {{-10, -10}, {10, 10}}, rotation = 90)));
  Analog.Basic.Inductor coil(L = 5e-4, i(fixed = true))
    annotation(Placement(transformation(extent = {{0, 20}, {20, 40}})));
  Analog.Sources.ConstantVoltage battery(V = V)
    annotation(Placement(transformation(origin = {40, 0}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  Analog.Basic.Ground ground
    annotation(Placement(transformation(extent = {{-30, -50}, {-10, -30}})));
equation
  connect(supply.p, switch.p)
    annotation(Line(points = {{-80, 10}, {-80, 30}, {-60, 30}}, color = {24, 100, 200}));
  connect(pwm.y, switch.control)
    annotation(Line(points = {{-69, 60}, {-50, 60}, {-50, 42}}, color = {186, 60, 160}));
  connect(switch.n, coil.p)
    annotation(Line(points = {{-40, 30}, {0, 30}}, color = {24, 100, 200}));
  connect(diode.n, coil.p)
    annotation(Line(points = {{-20, 10}, {-20, 30}, {0, 30}}, color = {24, 100, 200}));
  connect(coil.n, battery.p)
    annotation(Line(points = {{20, 30}, {40, 30}, {40, 10}}, color = {24, 100, 200}));
  connect(diode.p, ground.p)
    annotation(Line(points = {{-20, -10}, {-20, -30}}, color = {24, 100, 200}));
  connect(supply.n, ground.p)
    annotation(Line(points = {{-80, -10}, {-80, -20}, {-20, -20}, {-20, -30}}, color = {24, 100, 200}));
  connect(battery.n, ground.p)
    annotation(Line(points = {{40, -10}, {40, -20}, {-20, -20}, {-20, -30}}, color = {24, 100, 200}));

  annotation(experiment(StopTime = 3.95e-4, Interval = 1e-6),
    Diagram(coordinateSystem(extent = {{-100, -60}, {60, 80}})),
    Documentation(info = "<html>
<p>A supply of 24 V charges a battery through a switch and a diode that have no
resistance and no leakage. The coil's current rises at (24 - V)/L while the
switch conducts, and falls at V/L while the diode does.</p>
<p>When it reaches zero, both block. The current is then no state at all, and
the diode sees the battery's voltage. <b>Equations</b> shows the three cases
under <b>Modes</b>.</p>
<p><b>Try:</b> raise <code>duty</code> above V/24. Which mode disappears, and
what limits the current then?</p>
</html>",
      figures = {Figure(title = "Ideal buck converter", preferred = true, plots = {
        Plot(title = "Coil current", curves = {
          Curve(y = coil.i)}),
        Plot(title = "Voltage before the coil", curves = {
          Curve(y = coil.p.v)})})}));
end IdealBuck;
