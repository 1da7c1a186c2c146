model ClippingAmplifier "Two resistors set the gain, until the output clips"
  import Modelica.Electrical.Analog;
  import Modelica.Units.SI;

  parameter Real gain(min = 1, max = 30) = 10 "Ratio of the two resistors";
  parameter SI.Voltage peak(min = 0.1, max = 3) = 1.5 "Peak of the input";

  Analog.Sources.SineVoltage source(V = peak, f = 100)
    annotation(Placement(transformation(origin = {-70, -10}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  Analog.Basic.Resistor series(R = 1000)
    annotation(Placement(transformation(extent = {{-50, -4}, {-30, 16}})));
  Analog.Basic.Resistor feedback(R = 1000*gain)
    annotation(Placement(transformation(extent = {{0, 30}, {20, 50}})));
  Analog.Ideal.IdealizedOpAmpLimited amplifier(Vps = 12, Vns = -12)
    annotation(Placement(transformation(extent = {{0, -10}, {20, 10}})));
  Analog.Basic.Resistor load(R = 2000)
    annotation(Placement(transformation(origin = {60, -20}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  Analog.Basic.Ground ground
    annotation(Placement(transformation(extent = {{-20, -60}, {0, -40}})));
equation
  connect(source.p, series.p)
    annotation(Line(points = {{-70, 0}, {-70, 6}, {-50, 6}}, color = {24, 100, 200}));
  connect(series.n, amplifier.in_n)
    annotation(Line(points = {{-30, 6}, {0, 6}}, color = {24, 100, 200}));
  connect(series.n, feedback.p)
    annotation(Line(points = {{-30, 6}, {-10, 6}, {-10, 40}, {0, 40}}, color = {24, 100, 200}));
  connect(amplifier.out, load.p)
    annotation(Line(points = {{20, 0}, {60, 0}, {60, -10}}, color = {24, 100, 200}));
  connect(feedback.n, amplifier.out)
    annotation(Line(points = {{20, 40}, {23, 40}, {23, 0}, {20, 0}}, color = {24, 100, 200}));
  connect(amplifier.in_p, ground.p)
    annotation(Line(points = {{0, -6}, {-10, -6}, {-10, -40}}, color = {24, 100, 200}));
  connect(source.n, ground.p)
    annotation(Line(points = {{-70, -20}, {-70, -30}, {-10, -30}, {-10, -40}}, color = {24, 100, 200}));
  connect(load.n, ground.p)
    annotation(Line(points = {{60, -30}, {60, -31}, {-10, -31}, {-10, -40}}, color = {24, 100, 200}));

  annotation(experiment(StopTime = 0.02),
    Diagram(coordinateSystem(extent = {{-90, -70}, {80, 60}})),
    Documentation(info = "<html>
<p>The amplifier drives its output until its two inputs agree, so its inverting
input sits at zero volts. The same current then flows through both resistors,
and their ratio is the gain. There is no state here: every instant is one
algebraic loop.</p>
<p><b>Try:</b> watch the inverting input while the output clips, then lower
<code>peak</code> until the sine is whole.</p>
</html>",
      figures = {Figure(title = "Inverting amplifier", preferred = true, plots = {
        Plot(title = "Voltages", curves = {
          Curve(y = source.v, legend = "input"),
          Curve(y = load.v, legend = "output")}),
        Plot(title = "Inverting input", curves = {
          Curve(y = amplifier.in_n.v)})})}));
end ClippingAmplifier;
