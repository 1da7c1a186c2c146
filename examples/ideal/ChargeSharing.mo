model ChargeSharing "An ideal switch passes a charge in no time"
  import Modelica.Blocks;
  import Modelica.Electrical.Analog;
  import Modelica.Units.SI;

  parameter SI.Capacitance C(min = 5e-4, max = 0.01) = 0.003
    "Of the empty capacitor";
  parameter SI.Resistance Ron(min = 0, max = 100) = 0 "Of the closed switch";
  SI.Energy energy = (C1.C*C1.v^2 + C2.C*C2.v^2)/2 "In both capacitors";

  Analog.Basic.Capacitor C1(C = 0.001, v(start = 10, fixed = true))
    annotation(Placement(transformation(origin = {-40, 0}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  Analog.Basic.Capacitor C2(C = C, v(start = 0, fixed = true))
    annotation(Placement(transformation(origin = {40, 0}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  Analog.Ideal.IdealClosingSwitch switch(Ron = Ron, Goff = 0)
    annotation(Placement(transformation(extent = {{-10, 20}, {10, 40}})));
  Blocks.Sources.BooleanStep closing(startTime = 0.4)
    annotation(Placement(transformation(extent = {{-50, 50}, {-30, 70}})));
  Analog.Basic.Ground ground
    annotation(Placement(transformation(extent = {{-10, -50}, {10, -30}})));
equation
  connect(C1.p, switch.p)
    annotation(Line(points = {{-40, 10}, {-40, 30}, {-10, 30}}, color = {24, 100, 200}));
  connect(switch.n, C2.p)
    annotation(Line(points = {{10, 30}, {40, 30}, {40, 10}}, color = {24, 100, 200}));
  connect(closing.y, switch.control)
    annotation(Line(points = {{-29, 60}, {0, 60}, {0, 42}}, color = {186, 60, 160}));
  connect(C1.n, ground.p)
    annotation(Line(points = {{-40, -10}, {-40, -20}, {0, -20}, {0, -30}}, color = {24, 100, 200}));
  connect(C2.n, ground.p)
    annotation(Line(points = {{40, -10}, {40, -20}, {0, -20}, {0, -30}}, color = {24, 100, 200}));

  annotation(experiment(StopTime = 1, Interval = 0.002),
    Diagram(coordinateSystem(extent = {{-70, -60}, {70, 80}})),
    Documentation(info = "<html>
<p>When the switch closes, the two voltages must be equal at once. The current
is an impulse, drawn as an arrow: it takes no time, yet carries a charge.</p>
<p>No charge is lost, so both capacitors end at 10 V times C1/(C1 + C2). Energy
is lost, although there is no resistor. <b>Equations</b> shows the balance under
<b>Jumps</b>.</p>
<p><b>Try:</b> raise <code>Ron</code>. The arrow becomes a pulse of the same
area. Does the loss of energy change?</p>
</html>",
      figures = {Figure(title = "Charge sharing", preferred = true, plots = {
        Plot(title = "Voltage", curves = {
          Curve(y = C1.v),
          Curve(y = C2.v)}),
        Plot(title = "Current", curves = {
          Curve(y = switch.i)}),
        Plot(title = "Stored energy", curves = {
          Curve(y = energy)})})}));
end ChargeSharing;
