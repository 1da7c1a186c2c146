package Converters "Switched circuits whose parts are ideal where r is 0"
  import Modelica.Electrical.Analog.*;

  model Transistor "Conducts forward while it is fired"
    extends Interfaces.OnePort;
    parameter Real r;
    input Boolean fire;
    Real s;
    Boolean off = s < 0 or not fire;
  equation
    v = s*(if off then 1 else r);
    i = s*(if off then r else 1);
  end Transistor;

  partial model Circuit
    parameter Real r = 0 "The resistance of a closed part, and the conductance of an open one";
    model Diode = Ideal.IdealDiode(Ron = r, Goff = r);
    Basic.Ground ground;
  end Circuit;

  model Buck "4,000 periods; with a load of 200, the current has gaps"
    extends Circuit;
    parameter Real load = 2;
    Sources.ConstantVoltage source(V = 12);
    Modelica.Blocks.Sources.BooleanPulse gate(period = 1e-4, width = 40);
    Ideal.IdealClosingSwitch switch(Ron = r, Goff = r, control = gate.y);
    Diode diode;
    Basic.Inductor L(L = 3e-4, i(start = 0, fixed = true));
    Basic.Capacitor C(C = 5e-5, v(start = 0, fixed = true));
    Basic.Resistor R(R = load);
  equation
    connect(source.p, switch.p);
    connect(switch.n, L.p);
    connect(diode.n, L.p);
    connect(L.n, C.p);
    connect(C.p, R.p);
    connect(source.n, ground.p);
    connect(diode.p, ground.p);
    connect(C.n, ground.p);
    connect(R.n, ground.p);
    annotation(experiment(StopTime = 0.4));
  end Buck;

  model Bridge "A rectifier with a smoothing capacitor, for 500 periods"
    extends Circuit;
    Sources.SineVoltage source(V = 10, f = 50);
    Diode high[2], low[2];
    Basic.Capacitor C(C = 2e-3, v(start = 0, fixed = true));
    Basic.Resistor R(R = 10);
  equation
    connect(source.n, ground.p);
    connect(source.p, high[1].p);
    connect(source.n, high[2].p);
    connect(high.p, low.n);
    for k in 1:2 loop
      connect(high[k].n, C.p);
      connect(low[k].p, C.n);
    end for;
    connect(C.p, R.p);
    connect(C.n, R.n);
    annotation(experiment(StopTime = 10));
  end Bridge;

  model Inverter "Three phases on a star of coils, for 1,000 periods of the carrier"
    extends Circuit;
    Sources.ConstantVoltage source(V = 100);
    Boolean fire[3] = {0.8*sin(314*time + 2.094*k) > sin(12566*time) for k in 1:3};
    Transistor up[3](each r = r, fire = fire), down[3](each r = r, fire = not fire);
    Diode high[3], low[3];
    Basic.Resistor R[3](each R = 1);
    Basic.Inductor L[3](each L = 0.01);
  equation
    connect(source.n, ground.p);
    for k in 1:3 loop
      connect(source.p, up[k].p);
      connect(down[k].n, ground.p);
      connect(L[k].n, L[1 + mod(k, 3)].n);
    end for;
    connect(up.n, down.p);
    connect(up.p, high.n);
    connect(up.n, high.p);
    connect(down.p, low.n);
    connect(down.n, low.p);
    connect(up.n, R.p);
    connect(R.n, L.p);
    annotation(experiment(StopTime = 0.5));
  end Inverter;
end Converters;
