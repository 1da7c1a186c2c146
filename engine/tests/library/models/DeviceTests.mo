package DeviceTests "Transistors, amplifiers, lines and arcs, against closed forms"
  import Modelica.Electrical.Analog.*;
  import Oracle.*;

  model Held "A pin at a potential, behind a resistance"
    input Real v;
    parameter Real R = 0;
    Interfaces.Pin p;
  equation
    p.v = v + R*p.i;
  end Held;

  model BipolarGain
    Semiconductors.NPN n(Bf = 120, Vak = 0, Is = 1e-15);
    Semiconductors.PNP p(Bf = 120, Vak = 0, Is = 1e-15);
    Held base[2](v = {0.7, -0.7}), collector[2](v = {5, -5}), emitter[2](v = {0, 0});
  equation
    connect(n.B, base[1].p);
    connect(n.C, collector[1].p);
    connect(n.E, emitter[1].p);
    connect(p.B, base[2].p);
    connect(p.C, collector[2].p);
    connect(p.E, emitter[2].p);
    assert(nearAll({n.C.i, -p.C.i}/(1e-15*exp(0.7/0.02585)), {1, 1}), "{n.C.i, -p.C.i}/(1e-15*exp(0.7/0.02585))");
    assert(nearAll({n.C.i/n.B.i, p.C.i/p.B.i}, {120, 120}), "{n.C.i/n.B.i, p.C.i/p.B.i}");
    assert(near(1e3*n.LossPower, 1e3*(5*n.C.i + 0.7*n.B.i)), "1e3*n.LossPower");
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end BipolarGain;

  model SquareLaw
    Semiconductors.NMOS n(Beta = 1, Vt = 1, K5 = 1, W = 1, L = 1, dW = 0, dL = 0, RDS = 1e12);
    Semiconductors.PMOS p(Beta = 1, Vt = -1, K5 = 1, W = 1, L = 1, dW = 0, dL = 0, RDS = 1e12);
    Held gate[2](v = {3, -3}), drain[2](v = {4, -4}*time), source[2](v = {0, 0});
  equation
    connect(n.G, gate[1].p);
    connect(n.D, drain[1].p);
    connect(n.S, source[1].p);
    connect(n.B, n.S);
    connect(p.G, gate[2].p);
    connect(p.D, drain[2].p);
    connect(p.S, source[2].p);
    connect(p.B, p.S);
    when time >= 0.25 then
      assert(nearAll({n.D.i, p.D.i}, {1.5, -1.5}), "{n.D.i, p.D.i}");
    end when;
    when time >= 0.9 then
      assert(nearAll({n.D.i, p.D.i}, {2, -2}), "{n.D.i, p.D.i}");
    end when;
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end SquareLaw;

  model Rails
    Basic.OpAmp amp(Slope = 10);
    Held plus(v = time), minus(v = 0), high(v = 12), low(v = -8), load(v = 0, R = 1);
  equation
    connect(amp.in_p, plus.p);
    connect(amp.in_n, minus.p);
    connect(amp.VMax, high.p);
    connect(amp.VMin, low.p);
    connect(amp.out, load.p);
    assert(near(amp.out.v, 2 + 10*time/(1 + time)), "amp.out.v");
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end Rails;

  model StoredCharge
    Basic.VariableCapacitor plates(C = 1 + time, UIC = true, IC = 6);
    Basic.SaturatingInductor core(Inom = 2, Lnom = 1, Lzer = 3, Linf = 0.5, i(fixed = true));
    Basic.Potentiometer divider(R = 10, rConstant = 0.3);
    Held supply(v = 4), ground(v = 0);
  equation
    connect(plates.n, ground.p);
    connect(core.p, supply.p);
    connect(core.n, ground.p);
    connect(divider.pin_p, supply.p);
    connect(divider.pin_n, ground.p);
    assert(nearAll({plates.v, divider.contact.v}, {6/(1 + time), 1.2}), "{plates.v, divider.contact.v}");
    when time >= 0.5 then
      assert(near(core.i, 2), "core.i");
    end when;
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end StoredCharge;

  model Echo
    Lines.TLine line(Z0 = 50, TD = 0.2);
    Lines.OLine ladder(r = 2, l = 1e-3, g = 1e-9, c = 1e-3, length = 3, N = 4, v(each fixed = true),
      i(each fixed = true));
    Held source(v = time, R = 50), supply(v = 8), load(v = 0, R = 2), ground(v = 0);
  equation
    connect(line.p1, source.p);
    connect(line.n1, ground.p);
    connect(line.n2, ground.p);
    connect(ladder.p1, supply.p);
    connect(ladder.p2, load.p);
    connect(ladder.p3, ground.p);
    when time >= 0.9 then
      assert(nearAll({line.v2, line.v1, ladder.i1}, {0.7, (0.9 + 0.5)/2, 1}), "{line.v2, line.v1, ladder.i1}");
    end when;
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end Echo;

  model Arc
    Ideal.OpenerWithArc contact(V0 = 30, dVdt = 0, Vmax = 60, Ron = 1e-9, Goff = 1e-7, control = time > 0.3);
    Basic.Inductor coil(L = 1, i(fixed = true));
    Held supply(v = 10), ground(v = 0);
  equation
    connect(supply.p, contact.p);
    connect(contact.n, coil.p);
    connect(coil.n, ground.p);
    when time >= 0.4 then
      assert(nearAll({coil.i, contact.v}, {1, 30}), "{coil.i, contact.v}");
    end when;
    when time >= 0.6 then
      assert(nearAll({coil.i, contact.v}, {0, 10}), "{coil.i, contact.v}");
    end when;
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end Arc;
end DeviceTests;
