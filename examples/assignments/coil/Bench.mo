model Bench "A coil and a capacitor in series"
  import Modelica.Electrical.Analog;
  parameter Real L(unit = "H") = 0.1, R(unit = "Ohm") = 5;
  Analog.Sources.ConstantVoltage source(V = 1);
  Coil coil(L = L, R = R);
  Analog.Basic.Capacitor capacitor(C = 1e-4, v(fixed = true));
  Analog.Basic.Ground ground;
equation
  connect(source.p, coil.p);
  connect(coil.n, capacitor.p);
  connect(capacitor.n, source.n);
  connect(source.n, ground.p);
  annotation(experiment(StopTime = 0.1));
end Bench;
