model CauerFilter "Seven stores of energy, but only five states"
  import Modelica.Constants.pi;
  import Modelica.Electrical.Analog;
  import Modelica.Units.SI;

  parameter SI.AngularFrequency w(min = 0.2, max = 2.5) = 0.8
    "Frequency of the test tone";

  Analog.Sources.SineVoltage source(V = 1, f = w/(2*pi))
    annotation(Placement(transformation(origin = {-120, -10}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  Analog.Basic.Resistor feed(R = 1)
    annotation(Placement(transformation(extent = {{-100, 10}, {-80, 30}})));
  Analog.Basic.Capacitor C1(C = 1.072, v(fixed = true))
    annotation(Placement(transformation(origin = {-60, -10}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  Analog.Basic.Inductor L2(L = 1.304, i(fixed = true))
    annotation(Placement(transformation(extent = {{-40, 40}, {-20, 60}})));
  Analog.Basic.Capacitor C2(C = 1/(1.705^2*1.304))
    annotation(Placement(transformation(extent = {{-40, 10}, {-20, 30}})));
  Analog.Basic.Capacitor C3(C = 1.682, v(fixed = true))
    annotation(Placement(transformation(origin = {0, -10}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  Analog.Basic.Inductor L4(L = 0.8586, i(fixed = true))
    annotation(Placement(transformation(extent = {{20, 40}, {40, 60}})));
  Analog.Basic.Capacitor C4(C = 1/(1.18^2*0.8586))
    annotation(Placement(transformation(extent = {{20, 10}, {40, 30}})));
  Analog.Basic.Capacitor C5(C = 0.7262, v(fixed = true))
    annotation(Placement(transformation(origin = {60, -10}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  Analog.Basic.Resistor load(R = 1)
    annotation(Placement(transformation(origin = {100, -10}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  Analog.Basic.Ground ground
    annotation(Placement(transformation(extent = {{-10, -60}, {10, -40}})));
equation
  connect(source.p, feed.p)
    annotation(Line(points = {{-120, 0}, {-120, 20}, {-100, 20}}, color = {24, 100, 200}));
  connect(feed.n, C2.p)
    annotation(Line(points = {{-80, 20}, {-40, 20}}, color = {24, 100, 200}));
  connect(C1.p, C2.p)
    annotation(Line(points = {{-60, 0}, {-60, 20}, {-40, 20}}, color = {24, 100, 200}));
  connect(L2.p, C2.p)
    annotation(Line(points = {{-40, 50}, {-43, 50}, {-43, 20}, {-40, 20}}, color = {24, 100, 200}));
  connect(C2.n, C4.p)
    annotation(Line(points = {{-20, 20}, {20, 20}}, color = {24, 100, 200}));
  connect(L2.n, C2.n)
    annotation(Line(points = {{-20, 50}, {-17, 50}, {-17, 20}, {-20, 20}}, color = {24, 100, 200}));
  connect(C3.p, C4.p)
    annotation(Line(points = {{0, 0}, {0, 20}, {20, 20}}, color = {24, 100, 200}));
  connect(L4.p, C4.p)
    annotation(Line(points = {{20, 50}, {17, 50}, {17, 20}, {20, 20}}, color = {24, 100, 200}));
  connect(C4.n, load.p)
    annotation(Line(points = {{40, 20}, {100, 20}, {100, 0}}, color = {24, 100, 200}));
  connect(L4.n, C4.n)
    annotation(Line(points = {{40, 50}, {43, 50}, {43, 20}, {40, 20}}, color = {24, 100, 200}));
  connect(C5.p, C4.n)
    annotation(Line(points = {{60, 0}, {60, 20}, {40, 20}}, color = {24, 100, 200}));
  connect(C3.n, ground.p)
    annotation(Line(points = {{0, -20}, {0, -40}}, color = {24, 100, 200}));
  connect(source.n, ground.p)
    annotation(Line(points = {{-120, -20}, {-120, -30}, {0, -30}, {0, -40}}, color = {24, 100, 200}));
  connect(C1.n, ground.p)
    annotation(Line(points = {{-60, -20}, {-60, -30}, {0, -30}, {0, -40}}, color = {24, 100, 200}));
  connect(load.n, ground.p)
    annotation(Line(points = {{100, -20}, {100, -30}, {0, -30}, {0, -40}}, color = {24, 100, 200}));
  connect(C5.n, ground.p)
    annotation(Line(points = {{60, -20}, {60, -30}, {0, -30}, {0, -40}}, color = {24, 100, 200}));

  annotation(experiment(StopTime = 100, Interval = 0.1, Tolerance = 1e-8),
    Diagram(coordinateSystem(extent = {{-140, -70}, {120, 70}})),
    Documentation(info = "<html>
<p>This ladder passes tones below 1 rad/s at half their size and stops those
only a little above. Its sharp edge comes from the two parallel pairs, each of
which blocks its own resonance completely.</p>
<p>The capacitors form two loops, so two of their five voltages follow from the
others. The compiler finds that out and keeps five states.</p>
<p><b>Try:</b> move <code>w</code> from 0.8 to 1.18, then on to 1.4 and 1.7.</p>
</html>",
      figures = {Figure(title = "Fifth-order Cauer filter", preferred = true, plots = {
        Plot(title = "Voltages", curves = {
          Curve(y = source.v, legend = "input"),
          Curve(y = load.v, legend = "output")})})}));
end CauerFilter;
