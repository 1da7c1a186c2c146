package CircuitTests "Circuits against Ohm's and Kirchhoff's laws, worked by hand"
  import Modelica.Constants.pi;
  import Modelica.Electrical.Analog.{Basic, Ideal, Semiconductors, Sensors, Sources};
  import Modelica.Mechanics.{Rotational, Translational};
  import Oracle.*;

  partial model Bench "A source of 10 sin(t) volts against ground"
    Sources.SineVoltage source(V = 10, f = 1/(2*pi));
    Basic.Ground ground;
    Real u = 10*sin(time);
  equation
    connect(source.n, ground.p);
  end Bench;

  model Elements
    extends Bench;
    Basic.Resistor warm(R = 5, alpha = 0.01, T = 400.15);
    Basic.Conductor leak(G = 3, alpha = 0.01, T = 350.15);
    Basic.VariableResistor rheostat(R = 1 + time);
    Basic.Capacitor capacitor(C = 2);
    Basic.Inductor coil(L = 2, i(fixed = true));
    Ideal.Idle gap;
  equation
    connect(source.p, warm.p);
    connect(source.p, leak.p);
    connect(source.p, rheostat.p);
    connect(source.p, capacitor.p);
    connect(source.p, coil.p);
    connect(source.p, gap.p);
    connect(warm.n, ground.p);
    connect(leak.n, ground.p);
    connect(rheostat.n, ground.p);
    connect(capacitor.n, ground.p);
    connect(coil.n, ground.p);
    connect(gap.n, ground.p);
    assert(nearAll({warm.i, leak.i, rheostat.i, gap.i}, {u/10, 2*u, u/(1 + time), 0}),
      "{warm.i, leak.i, rheostat.i, gap.i}");
    assert(near(warm.LossPower, u^2/10), "warm.LossPower");
    when time >= 1 then
      assert(nearAll({capacitor.i, coil.i}, {20*cos(1), 5 - 5*cos(1)}), "{capacitor.i, coil.i}");
    end when;
    annotation(experiment(StopTime = 2, Tolerance = 1e-9));
  end Elements;

  model Meters
    extends Bench;
    Ideal.Short wire;
    Sensors.CurrentSensor ammeter;
    Sensors.PowerSensor wattmeter;
    Sensors.VoltageSensor voltmeter;
    Sensors.PotentialSensor probe;
    Basic.Resistor load(R = 4);
  equation
    connect(source.p, wire.p);
    connect(wire.n, ammeter.p);
    connect(ammeter.n, wattmeter.pc);
    connect(wattmeter.nc, load.p);
    connect(load.n, ground.p);
    connect(wattmeter.pv, load.p);
    connect(wattmeter.nv, load.n);
    connect(voltmeter.p, load.n);
    connect(voltmeter.n, load.p);
    connect(probe.p, load.p);
    assert(nearAll({ammeter.i, wattmeter.power, voltmeter.v, probe.phi}, {u/4, u^2/4, -u, u}),
      "{ammeter.i, wattmeter.power, voltmeter.v, probe.phi}");
    annotation(experiment(StopTime = 2, Tolerance = 1e-9));
  end Meters;

  model TwoPorts
    extends Bench;
    Basic.Gyrator gyrator(G1 = 2, G2 = 3);
    Ideal.IdealTransformer ideal(n = 2, Lm1 = 1), magnetized(n = 2, considerMagnetization = true, Lm1 = 5);
    Basic.Transformer coupled(L1 = 1, L2 = 5, M = 2, i1(fixed = true), i2(fixed = true));
    Basic.Resistor load[4](each R = 1);
  equation
    connect(source.p, gyrator.p1);
    connect(source.p, ideal.p1);
    connect(source.p, magnetized.p1);
    connect(source.p, coupled.p1);
    connect(gyrator.p2, load[1].p);
    connect(ideal.p2, load[2].p);
    connect(magnetized.p2, load[3].p);
    connect(coupled.p2, load[4].p);
    connect(gyrator.n1, ground.p);
    connect(gyrator.n2, ground.p);
    connect(ideal.n1, ground.p);
    connect(ideal.n2, ground.p);
    connect(magnetized.n1, ground.p);
    connect(magnetized.n2, ground.p);
    connect(coupled.n1, ground.p);
    connect(coupled.n2, ground.p);
    for k in 1:4 loop
      connect(load[k].n, ground.p);
    end for;
    assert(nearAll(load.v, {2*u, u/2, u/2, 10*(sin(time) - cos(time) + exp(-time))}), "load.v");
    assert(nearAll({gyrator.i1, ideal.i1, magnetized.i1}, {6*u, u/4, u/4 + 2 - 2*cos(time)}),
      "{gyrator.i1, ideal.i1, magnetized.i1}");
    annotation(experiment(StopTime = 2, Tolerance = 1e-9));
  end TwoPorts;

  model ControlledSources
    extends Bench;
    Basic.VCV first(gain = 2);
    Basic.VCC second(transConductance = 3);
    Basic.CCC third(gain = 5);
    Basic.CCV fourth(transResistance = 7);
  equation
    connect(source.p, first.p1);
    connect(first.p2, second.p1);
    connect(second.p2, third.p1);
    connect(third.p2, fourth.p1);
    connect(first.n1, ground.p);
    connect(first.n2, ground.p);
    connect(second.n1, ground.p);
    connect(second.n2, ground.p);
    connect(third.n1, ground.p);
    connect(third.n2, ground.p);
    connect(fourth.n1, ground.p);
    connect(fourth.n2, ground.p);
    assert(nearAll({first.v2, second.i2, third.i2, fourth.v2}, {2, 6, -30, 210}*u),
      "{first.v2, second.i2, third.i2, fourth.v2}");
    annotation(experiment(StopTime = 2, Tolerance = 1e-9));
  end ControlledSources;

  model Machines
    Sources.ConstantVoltage source(V = 6);
    Basic.Ground ground;
    Basic.Resistor winding[2](each R = 2);
    Basic.RotationalEMF motor(k = 2);
    Basic.TranslationalEMF voiceCoil(k = 3);
    Rotational.Components.Inertia rotor(J = 1, phi(fixed = true), w(fixed = true));
    Translational.Components.Mass cone(m = 1.5, s(fixed = true), v(fixed = true));
  equation
    connect(source.p, winding[1].p);
    connect(source.p, winding[2].p);
    connect(winding[1].n, motor.p);
    connect(winding[2].n, voiceCoil.p);
    connect(motor.n, ground.p);
    connect(voiceCoil.n, ground.p);
    connect(source.n, ground.p);
    connect(motor.flange, rotor.flange_a);
    connect(voiceCoil.flange, cone.flange_a);
    assert(nearAll({rotor.w, cone.v}, {3 - 3*exp(-2*time), 2 - 2*exp(-3*time)}), "{rotor.w, cone.v}");
    annotation(experiment(StopTime = 2, Tolerance = 1e-9));
  end Machines;

  model Switches
    extends Bench;
    Ideal.IdealDiode diode(Vknee = 1);
    Ideal.IdealThyristor thyristor(fire = time > 1 and time < 1.1);
    Ideal.IdealOpeningSwitch opener(control = time > 1);
    Ideal.IdealClosingSwitch closer(control = time > 1, Ron = 0, Goff = 0);
    Ideal.IdealTwoWaySwitch twoWay(control = time > 1);
    Basic.Resistor load[6](each R = 1);
  equation
    connect(source.p, diode.p);
    connect(source.p, thyristor.p);
    connect(source.p, opener.p);
    connect(source.p, closer.p);
    connect(source.p, twoWay.p);
    connect(diode.n, load[1].p);
    connect(thyristor.n, load[2].p);
    connect(opener.n, load[3].p);
    connect(closer.n, load[4].p);
    connect(twoWay.n1, load[5].p);
    connect(twoWay.n2, load[6].p);
    for k in 1:6 loop
      connect(load[k].n, ground.p);
    end for;
    when time >= 0.5 then
      assert(nearAll(load.v, {u - 1, 0, u, 0, u, 0}, 1e-4), "load.v");
    end when;
    when time >= 2 then
      assert(nearAll(load.v, {u - 1, u, 0, u, 0, u}, 1e-4), "load.v");
    end when;
    when time >= 4 then
      assert(nearAll(load.v, {0, 0, 0, u, 0, u}, 1e-4), "load.v");
    end when;
    when time >= 7 then
      assert(nearAll(load.v, {u - 1, 0, 0, u, 0, u}, 1e-4), "load.v");
    end when;
    annotation(experiment(StopTime = 7.5, Tolerance = 1e-9));
  end Switches;

  model Junctions
    Sources.SignalVoltage source(v = 0.7 - time);
    Basic.Ground ground;
    Semiconductors.Diode diode;
    Semiconductors.ZDiode zener;
  equation
    connect(source.p, diode.p);
    connect(source.p, zener.p);
    connect(source.n, ground.p);
    connect(diode.n, ground.p);
    connect(zener.n, ground.p);
    when time >= 0.02 then
      assert(nearAll({diode.i, zener.i}, {3*exp(15), exp(17)}*1e-6), "{diode.i, zener.i}");
    end when;
    when time >= 0.2 then
      assert(nearAll({diode.i, zener.i}, {exp(12.5), exp(12.5)}*1e-6), "{diode.i, zener.i}");
    end when;
    when time >= 2.7 then
      assert(near(1e6*diode.i, -1.02), "1e6*diode.i");
    end when;
    when time >= 5.8 then
      assert(near(zener.i, -0.7), "zener.i");
    end when;
    annotation(experiment(StopTime = 5.85, Tolerance = 1e-9));
  end Junctions;

  model Amplifiers
    extends Bench;
    Ideal.IdealOpAmp fourPin;
    Ideal.IdealOpAmp3Pin threePin;
    Ideal.IdealOpAmpLimited railed;
    Ideal.IdealizedOpAmpLimited finite(V0 = 99, Vps = 5, Vns = -4);
    Sources.ConstantVoltage upper(V = 5), lower(V = -4);
  equation
    connect(source.p, fourPin.p1);
    connect(fourPin.p2, fourPin.n1);
    connect(fourPin.n2, ground.p);
    connect(fourPin.p2, threePin.in_p);
    connect(threePin.out, threePin.in_n);
    connect(threePin.out, railed.in_p);
    connect(railed.out, railed.in_n);
    connect(source.p, finite.in_p);
    connect(finite.out, finite.in_n);
    connect(upper.p, railed.VMax);
    connect(lower.p, railed.VMin);
    connect(upper.n, ground.p);
    connect(lower.n, ground.p);
    assert(nearAll({threePin.out.v, railed.out.v, finite.out.v}, {u, max(-4, min(5, u)), max(-4, min(5, 0.99*u))}),
      "{threePin.out.v, railed.out.v, finite.out.v}");
    annotation(experiment(StopTime = 6, Tolerance = 1e-9));
  end Amplifiers;

  model Voltages
    Sources.ConstantVoltage level(V = 2);
    Sources.StepVoltage step(V = 2, offset = 1, startTime = 0.5);
    Sources.RampVoltage ramp(V = 2, duration = 0.5);
    Sources.SineVoltage sine(V = 2, f = 1);
    Sources.CosineVoltage cosine(V = 2, f = 1);
    Sources.PulseVoltage pulse(V = 2, width = 40, period = 1);
    Sources.SawToothVoltage saw(V = 2, period = 0.5);
    Sources.TrapezoidVoltage trapezoid(V = 2, rising = 0.1, width = 0.4, falling = 0.2, period = 1, nperiod = 1);
    Sources.TableVoltage table(table = [0, 0; 1, 4]);
    Sources.SignalVoltage signal(v = -time);
    Basic.Resistor load[10](each R = 1);
    Basic.Ground ground;
  equation
    connect(level.p, load[1].p);
    connect(level.n, ground.p);
    connect(step.p, load[2].p);
    connect(step.n, ground.p);
    connect(ramp.p, load[3].p);
    connect(ramp.n, ground.p);
    connect(sine.p, load[4].p);
    connect(sine.n, ground.p);
    connect(cosine.p, load[5].p);
    connect(cosine.n, ground.p);
    connect(pulse.p, load[6].p);
    connect(pulse.n, ground.p);
    connect(saw.p, load[7].p);
    connect(saw.n, ground.p);
    connect(trapezoid.p, load[8].p);
    connect(trapezoid.n, ground.p);
    connect(table.p, load[9].p);
    connect(table.n, ground.p);
    connect(signal.p, load[10].p);
    connect(signal.n, ground.p);
    for k in 1:10 loop
      connect(load[k].n, ground.p);
    end for;
    when time >= 0.25 then
      assert(nearAll(load.v, {2, 1, 1, 2, 0, 2, 1, 2, 1, -0.25}), "load.v");
    end when;
    when time >= 0.6 then
      assert(nearAll(load.v, {2, 3, 2, 2*sin(1.2*pi), 2*cos(1.2*pi), 0, 0.4, 1, 2.4, -0.6}), "load.v");
    end when;
    annotation(experiment(StopTime = 0.9, Tolerance = 1e-9));
  end Voltages;

  model Currents
    Sources.ConstantCurrent level(I = 2);
    Sources.StepCurrent step(I = 2, offset = 1, startTime = 0.5);
    Sources.RampCurrent ramp(I = 2, duration = 0.5);
    Sources.SineCurrent sine(I = 2, f = 1);
    Sources.CosineCurrent cosine(I = 2, f = 1);
    Sources.PulseCurrent pulse(I = 2, width = 40, period = 1);
    Sources.SawToothCurrent saw(I = 2, period = 0.5);
    Sources.TrapezoidCurrent trapezoid(I = 2, rising = 0.1, width = 0.4, falling = 0.2, period = 1, nperiod = 1);
    Sources.TableCurrent table(table = [0, 0; 1, 4]);
    Sources.SignalCurrent signal(i = -time);
    Basic.Resistor load[10](each R = 1);
    Basic.Ground ground;
  equation
    connect(level.n, load[1].p);
    connect(level.p, ground.p);
    connect(step.n, load[2].p);
    connect(step.p, ground.p);
    connect(ramp.n, load[3].p);
    connect(ramp.p, ground.p);
    connect(sine.n, load[4].p);
    connect(sine.p, ground.p);
    connect(cosine.n, load[5].p);
    connect(cosine.p, ground.p);
    connect(pulse.n, load[6].p);
    connect(pulse.p, ground.p);
    connect(saw.n, load[7].p);
    connect(saw.p, ground.p);
    connect(trapezoid.n, load[8].p);
    connect(trapezoid.p, ground.p);
    connect(table.n, load[9].p);
    connect(table.p, ground.p);
    connect(signal.n, load[10].p);
    connect(signal.p, ground.p);
    for k in 1:10 loop
      connect(load[k].n, ground.p);
    end for;
    when time >= 0.25 then
      assert(nearAll(load.v, {2, 1, 1, 2, 0, 2, 1, 2, 1, -0.25}), "load.v");
    end when;
    when time >= 0.6 then
      assert(nearAll(load.v, {2, 3, 2, 2*sin(1.2*pi), 2*cos(1.2*pi), 0, 0.4, 1, 2.4, -0.6}), "load.v");
    end when;
    annotation(experiment(StopTime = 0.9, Tolerance = 1e-9));
  end Currents;
end CircuitTests;
