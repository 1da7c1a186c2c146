model CircuitBench "Charge a capacitor, and empty it through a lamp or a coil"
  import Modelica.Blocks.Interfaces.BooleanInput;
  import Modelica.Electrical.Analog;
  import Modelica.Units.SI;

  BooleanInput charge(start = true) "Join the battery"
    annotation(Placement(transformation(origin = {-75, 72}, extent = {{-8, -8}, {8, 8}})));
  BooleanInput light "Join the lamp"
    annotation(Placement(transformation(origin = {72, 5}, extent = {{-8, -8}, {8, 8}}, rotation = 180)));
  BooleanInput ring "Join the coil"
    annotation(Placement(transformation(origin = {35, 72}, extent = {{-8, -8}, {8, 8}})));

  parameter SI.Capacitance C(min = 0.002, max = 0.05) = 0.01 "Capacitance";
  parameter SI.Inductance L(min = 0.2, max = 10) = 2.5 "Inductance";
  parameter SI.Resistance R(min = 10, max = 200) = 50 "In series with the battery";

  Analog.Sources.ConstantVoltage battery(V = 9)
    annotation(Placement(transformation(origin = {-100, 0}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  Analog.Basic.Resistor resistor(R = R)
    annotation(Placement(transformation(extent = {{-85, 30}, {-65, 50}})));
  Analog.Ideal.IdealClosingSwitch S1(Goff = 0)
    annotation(Placement(transformation(extent = {{-50, 30}, {-30, 50}})));
  Analog.Basic.Capacitor capacitor(C = C, v(fixed = true))
    annotation(Placement(transformation(origin = {-10, 0}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  Analog.Ideal.IdealClosingSwitch S2(Goff = 0)
    annotation(Placement(transformation(origin = {30, 20}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  Analog.Basic.Resistor lamp(R = 100)
    annotation(Placement(transformation(origin = {30, -20}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  Analog.Ideal.IdealClosingSwitch S3(Goff = 0)
    annotation(Placement(transformation(extent = {{60, 30}, {80, 50}})));
  Analog.Basic.Inductor coil(L = L, i(fixed = true))
    annotation(Placement(transformation(origin = {100, -10}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  Analog.Basic.Resistor shunt(R = 300) "Takes the coil's current when S3 opens"
    annotation(Placement(transformation(origin = {135, -10}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  Analog.Basic.Ground ground
    annotation(Placement(transformation(extent = {{-20, -70}, {0, -50}})));
equation
  connect(charge, S1.control)
    annotation(Line(points = {{-75, 72}, {-40, 72}, {-40, 52}}, color = {186, 60, 160}));
  connect(light, S2.control)
    annotation(Line(points = {{72, 5}, {52, 5}, {52, 20}, {42, 20}}, color = {186, 60, 160}));
  connect(ring, S3.control)
    annotation(Line(points = {{35, 72}, {70, 72}, {70, 52}}, color = {186, 60, 160}));
  connect(battery.p, resistor.p)
    annotation(Line(points = {{-100, 10}, {-100, 40}, {-85, 40}}, color = {24, 100, 200}));
  connect(resistor.n, S1.p)
    annotation(Line(points = {{-65, 40}, {-50, 40}}, color = {24, 100, 200}));
  connect(S1.n, capacitor.p)
    annotation(Line(points = {{-30, 40}, {-10, 40}, {-10, 10}}, color = {24, 100, 200}));
  connect(capacitor.p, S2.p)
    annotation(Line(points = {{-10, 10}, {-10, 40}, {30, 40}, {30, 30}}, color = {24, 100, 200}));
  connect(S2.p, S3.p)
    annotation(Line(points = {{30, 30}, {30, 40}, {60, 40}}, color = {24, 100, 200}));
  connect(S2.n, lamp.p)
    annotation(Line(points = {{30, 10}, {30, -10}}, color = {24, 100, 200}));
  connect(S3.n, coil.p)
    annotation(Line(points = {{80, 40}, {100, 40}, {100, 0}}, color = {24, 100, 200}));
  connect(coil.p, shunt.p)
    annotation(Line(points = {{100, 0}, {100, 15}, {135, 15}, {135, 0}}, color = {24, 100, 200}));
  connect(shunt.n, coil.n)
    annotation(Line(points = {{135, -20}, {135, -40}, {100, -40}, {100, -20}}, color = {24, 100, 200}));
  connect(coil.n, lamp.n)
    annotation(Line(points = {{100, -20}, {100, -40}, {30, -40}, {30, -30}}, color = {24, 100, 200}));
  connect(lamp.n, capacitor.n)
    annotation(Line(points = {{30, -30}, {30, -40}, {-10, -40}, {-10, -10}}, color = {24, 100, 200}));
  connect(capacitor.n, battery.n)
    annotation(Line(points = {{-10, -10}, {-10, -40}, {-100, -40}, {-100, -10}}, color = {24, 100, 200}));
  connect(capacitor.n, ground.p)
    annotation(Line(points = {{-10, -10}, {-10, -50}}, color = {24, 100, 200}));

  annotation(experiment(StopTime = 8),
    __Orrery(live = true, controls = {
      Control(name = "charge", keys = {"1"}, momentary = false),
      Control(name = "light", keys = {"2"}, momentary = false),
      Control(name = "ring", keys = {"3"}, momentary = false)}),
    Diagram(coordinateSystem(extent = {{-120, -75}, {155, 85}})),
    Documentation(info = "<html>
<p>Throw the switches with a click in the <b>Diagram</b>, or with the keys 1, 2
and 3.</p>
<p>Through the lamp the capacitor empties steadily, with the time constant RC.
Through the coil its charge swings to and fro, with the period 2π sqrt(LC).</p>
<p><b>Try:</b> open S3 just as the current is greatest, and plot
<code>coil.v</code>. Where does a voltage so far above the battery's come
from?</p>
</html>",
      figures = {Figure(title = "Circuit bench", preferred = true, plots = {
        Plot(title = "Capacitor voltage", curves = {
          Curve(y = capacitor.v)}),
        Plot(title = "Currents", curves = {
          Curve(y = resistor.i, legend = "battery"),
          Curve(y = lamp.i, legend = "lamp"),
          Curve(y = coil.i, legend = "coil")})})}));
end CircuitBench;
