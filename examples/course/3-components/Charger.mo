model Charger "A capacitor charges through a resistor"
  import Modelica.Electrical.Analog.Basic;
  import Modelica.Electrical.Analog.Sources;
  parameter Real R(unit = "Ohm") = 1000 "Resistance";
  parameter Real C(unit = "F", displayUnit = "mF") = 1e-3
    "Capacitance";
  Sources.ConstantVoltage source(V = 5);
  Basic.Resistor resistor(R = R);
  Basic.Capacitor capacitor(C = C, v(fixed = true));
  Basic.Ground ground;
equation
  connect(source.p, resistor.p);
  connect(resistor.n, capacitor.p);
  connect(capacitor.n, source.n);
  connect(source.n, ground.p);
  annotation(experiment(StopTime = 10));
end Charger;
