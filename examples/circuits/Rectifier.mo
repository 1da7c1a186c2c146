model Rectifier "Four diodes turn alternating current into direct"
  import Modelica.Electrical.Analog;
  import Modelica.Units.SI;

  parameter SI.Capacitance C(min = 2e-5, max = 3e-3) = 4.7e-4
    "Smoothing capacitor";
  parameter SI.Resistance R(min = 10, max = 500) = 100 "Load";

  Analog.Sources.SineVoltage mains(V = 12, f = 50)
    annotation(Placement(transformation(origin = {-90, 0}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  Analog.Basic.Resistor winding(R = 1)
    annotation(Placement(transformation(extent = {{-70, 0}, {-50, 20}})));
  Analog.Ideal.IdealDiode d1(Vknee = 0.7)
    annotation(Placement(transformation(origin = {-30, 30}, extent = {{-10, -10}, {10, 10}}, rotation = 90)));
  Analog.Ideal.IdealDiode d2(Vknee = 0.7)
    annotation(Placement(transformation(origin = {10, 30}, extent = {{-10, -10}, {10, 10}}, rotation = 90)));
  Analog.Ideal.IdealDiode d3(Vknee = 0.7)
    annotation(Placement(transformation(origin = {-30, -40}, extent = {{-10, -10}, {10, 10}}, rotation = 90)));
  Analog.Ideal.IdealDiode d4(Vknee = 0.7)
    annotation(Placement(transformation(origin = {10, -40}, extent = {{-10, -10}, {10, 10}}, rotation = 90)));
  Analog.Basic.Capacitor capacitor(C = C, v(fixed = true))
    annotation(Placement(transformation(origin = {50, 0}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  Analog.Basic.Resistor load(R = R)
    annotation(Placement(transformation(origin = {90, 0}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  Analog.Basic.Ground ground
    annotation(Placement(transformation(extent = {{40, -80}, {60, -60}})));
equation
  connect(d3.n, d1.p)
    annotation(Line(points = {{-30, -30}, {-30, 20}}, color = {24, 100, 200}));
  connect(d4.n, d2.p)
    annotation(Line(points = {{10, -30}, {10, 20}}, color = {24, 100, 200}));
  connect(mains.p, winding.p)
    annotation(Line(points = {{-90, 10}, {-90, 11}, {-77, 11}, {-77, 10}, {-70, 10}}, color = {24, 100, 200}));
  connect(winding.n, d1.p)
    annotation(Line(points = {{-50, 10}, {-30, 10}, {-30, 20}}, color = {24, 100, 200}));
  connect(mains.n, d4.n)
    annotation(Line(points = {{-90, -10}, {-90, -20}, {10, -20}, {10, -30}}, color = {24, 100, 200}));
  connect(d1.n, d2.n)
    annotation(Line(points = {{-30, 40}, {-30, 41}, {10, 41}, {10, 40}}, color = {24, 100, 200}));
  connect(d2.n, capacitor.p)
    annotation(Line(points = {{10, 40}, {10, 41}, {50, 41}, {50, 10}}, color = {24, 100, 200}));
  connect(capacitor.p, load.p)
    annotation(Line(points = {{50, 10}, {50, 20}, {90, 20}, {90, 10}}, color = {24, 100, 200}));
  connect(capacitor.n, ground.p)
    annotation(Line(points = {{50, -10}, {50, -60}}, color = {24, 100, 200}));
  connect(d4.p, ground.p)
    annotation(Line(points = {{10, -50}, {10, -51}, {50, -51}, {50, -60}}, color = {24, 100, 200}));
  connect(d3.p, ground.p)
    annotation(Line(points = {{-30, -50}, {-30, -51}, {50, -51}, {50, -60}}, color = {24, 100, 200}));
  connect(load.n, ground.p)
    annotation(Line(points = {{90, -10}, {90, -20}, {50, -20}, {50, -60}}, color = {24, 100, 200}));

  annotation(experiment(StopTime = 0.06, Interval = 1e-4),
    Diagram(coordinateSystem(extent = {{-110, -90}, {110, 70}})),
    Documentation(info = "<html>
<p>On each half wave one diagonal pair of diodes conducts, so the load always
sees the same polarity, less two diode drops. Between the peaks all four block,
and the capacitor feeds the load alone.</p>
<p><b>Try:</b> raise <code>C</code>. The ripple shrinks, but what happens to the
pulses of current from the mains?</p>
</html>",
      figures = {Figure(title = "Bridge rectifier", preferred = true, plots = {
        Plot(title = "Voltages", curves = {
          Curve(y = mains.v, legend = "mains"),
          Curve(y = load.v, legend = "load")}),
        Plot(title = "Mains current", curves = {
          Curve(y = winding.i)})})}));
end Rectifier;
