model Ladder "Resistors in a chain, with a capacitor from each joint to ground: 2n + 2 components"
  import Modelica.Electrical.Analog.{Basic, Sources};
  parameter Integer n = 250;
  Sources.ConstantVoltage source(V = 1);
  Basic.Resistor r[n](each R = 1);
  Basic.Capacitor c[n](each C = 1e-3, each v(start = 0, fixed = true));
  Basic.Ground ground;
equation
  connect(source.n, ground.p);
  connect(source.p, r[1].p);
  for i in 1:n loop
    connect(r[i].n, c[i].p);
    connect(c[i].n, ground.p);
  end for;
  for i in 2:n loop
    connect(r[i - 1].n, r[i].p);
  end for;
end Ladder;
