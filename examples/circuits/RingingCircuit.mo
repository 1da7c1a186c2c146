model RingingCircuit "Energy swings between a coil and a capacitor"
  import Modelica.Electrical.Analog;
  import Modelica.Units.SI;

  parameter SI.Resistance R(min = 0, max = 400) = 20 "Resistance";
  parameter SI.Inductance L(min = 0.002, max = 0.05) = 0.01 "Inductance";
  parameter SI.Capacitance C(min = 2e-7, max = 5e-6) = 1e-6 "Capacitance";

  Analog.Sources.ConstantVoltage battery(V = 10)
    annotation(Placement(transformation(origin = {-60, 0}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  Analog.Basic.Resistor resistor(R = R)
    annotation(Placement(transformation(extent = {{-30, 20}, {-10, 40}})));
  Analog.Basic.Inductor coil(L = L, i(fixed = true))
    annotation(Placement(transformation(extent = {{10, 20}, {30, 40}})));
  Analog.Basic.Capacitor capacitor(C = C, v(fixed = true))
    annotation(Placement(transformation(origin = {60, 0}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  Analog.Basic.Ground ground
    annotation(Placement(transformation(extent = {{-10, -50}, {10, -30}})));
  SI.Energy magnetic = L*coil.i^2/2 "Energy in the coil";
  SI.Energy electric = C*capacitor.v^2/2 "Energy in the capacitor";
equation
  connect(battery.p, resistor.p)
    annotation(Line(points = {{-60, 10}, {-60, 30}, {-30, 30}}, color = {24, 100, 200}));
  connect(resistor.n, coil.p)
    annotation(Line(points = {{-10, 30}, {10, 30}}, color = {24, 100, 200}));
  connect(coil.n, capacitor.p)
    annotation(Line(points = {{30, 30}, {60, 30}, {60, 10}}, color = {24, 100, 200}));
  connect(capacitor.n, ground.p)
    annotation(Line(points = {{60, -10}, {60, -20}, {0, -20}, {0, -30}}, color = {24, 100, 200}));
  connect(battery.n, ground.p)
    annotation(Line(points = {{-60, -10}, {-60, -20}, {0, -20}, {0, -30}}, color = {24, 100, 200}));

  annotation(experiment(StopTime = 0.005, Tolerance = 1e-8),
    Diagram(coordinateSystem(extent = {{-80, -60}, {80, 50}})),
    Documentation(info = "<html>
<p>When the capacitor reaches the battery's voltage, the coil keeps the current
going, so the voltage overshoots. It is a mass on a spring in other words: L is
the mass, 1/C the stiffness and R the damper.</p>
<p><b>Try:</b> find the least <code>R</code> that gives no overshoot, and
compare it with 2 sqrt(L/C).</p>
</html>",
      figures = {Figure(title = "Ringing RLC circuit", preferred = true, plots = {
        Plot(title = "Capacitor voltage", curves = {
          Curve(y = capacitor.v)}),
        Plot(title = "Stored energy", curves = {
          Curve(y = magnetic),
          Curve(y = electric)})})}));
end RingingCircuit;
