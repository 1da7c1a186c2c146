model LowPass "A capacitor smooths a square wave"
  import Modelica.Electrical.Analog;
  import Modelica.Units.SI;

  parameter SI.Resistance R(min = 100, max = 10000) = 1000 "Resistance";
  parameter SI.Capacitance C(min = 1e-7, max = 1e-5) = 1e-6 "Capacitance";
  parameter SI.Frequency f(min = 50, max = 2000) = 125
    "Frequency of the source";

  Analog.Sources.PulseVoltage source(V = 5, width = 50, period = 1/f)
    annotation(Placement(transformation(origin = {-40, 0}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  Analog.Basic.Resistor resistor(R = R)
    annotation(Placement(transformation(extent = {{-10, 20}, {10, 40}})));
  Analog.Basic.Capacitor capacitor(C = C, v(fixed = true))
    annotation(Placement(transformation(origin = {40, 0}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  Analog.Basic.Ground ground
    annotation(Placement(transformation(extent = {{-10, -50}, {10, -30}})));
equation
  connect(source.p, resistor.p)
    annotation(Line(points = {{-40, 10}, {-40, 30}, {-10, 30}}, color = {24, 100, 200}));
  connect(resistor.n, capacitor.p)
    annotation(Line(points = {{10, 30}, {40, 30}, {40, 10}}, color = {24, 100, 200}));
  connect(capacitor.n, ground.p)
    annotation(Line(points = {{40, -10}, {40, -20}, {0, -20}, {0, -30}}, color = {24, 100, 200}));
  connect(source.n, ground.p)
    annotation(Line(points = {{-40, -10}, {-40, -20}, {0, -20}, {0, -30}}, color = {24, 100, 200}));

  annotation(experiment(StopTime = 0.03),
    Diagram(coordinateSystem(extent = {{-60, -60}, {60, 50}})),
    Documentation(info = "<html>
<p>This model has no equations of its own. Each component brings its law, and
each <code>connect</code> adds Kirchhoff's: equal potentials, and currents that
sum to zero.</p>
<p>After each edge the capacitor closes 63 % of the remaining gap in the time
RC.</p>
<p><b>Try:</b> raise <code>f</code> until the output is a small triangle. What
level does it hover around?</p>
</html>",
      figures = {Figure(title = "RC low-pass filter", preferred = true, plots = {
        Plot(title = "Voltages", curves = {
          Curve(y = source.v, legend = "input"),
          Curve(y = capacitor.v, legend = "output")})})}));
end LowPass;
