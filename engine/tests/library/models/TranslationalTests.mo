package TranslationalTests "Sliding masses against Newton's law, worked by hand"
  import Modelica.Mechanics.Translational.{Components, Sensors, Sources};
  import Oracle.*;
  model Unit = Components.Mass(m = 1, s(start = 0, fixed = true), v(start = 0, fixed = true));

  model Oscillators
    Components.Fixed wall(s0 = 1);
    Components.Spring spring(c = 25, s_rel0 = 0.5);
    Components.Damper damper(d = 6);
    Components.SpringDamper both(c = 25, d = 6, useHeatPort = true);
    Components.Rod spacer(L = 0.5);
    Unit first, second;
    Modelica.Thermal.HeatTransfer.Components.HeatCapacitor oil(C = 1, T(fixed = true));
    Conserved total(value = oil.T + second.v^2/2 + 25*both.s_rel^2/2);
  equation
    connect(wall.flange, spring.flange_a);
    connect(wall.flange, damper.flange_a);
    connect(spring.flange_b, first.flange_a);
    connect(damper.flange_b, first.flange_a);
    connect(wall.flange, spacer.flange_a);
    connect(spacer.flange_b, both.flange_a);
    connect(both.flange_b, second.flange_a);
    connect(both.heatPort, oil.port);
    assert(near(first.s, 1.5 - 1.5*exp(-3*time)*(cos(4*time) + 0.75*sin(4*time))), "first.s");
    assert(near(second.s, first.s), "second.s");
    annotation(experiment(StopTime = 2, Tolerance = 1e-9));
  end Oscillators;

  model Loads
    Sources.Force signal(f = 2*time, useSupport = true);
    Sources.Force2 between(f = 3);
    Sources.ConstantForce steady(f_constant = 2);
    Sources.ForceStep step(stepForce = 2, offsetForce = 1, startTime = 0.5);
    Sources.LinearSpeedDependentForce viscous(f_nominal = -4, v_nominal = 2, ForceDirection = false);
    Sources.QuadraticSpeedDependentForce drag(f_nominal = -4, v_nominal = 2, ForceDirection = false);
    Unit body[8](v(start = {0, 0, 0, 0, 0, 0, -1, -1}));
  equation
    connect(signal.flange, body[1].flange_a);
    connect(signal.support, body[2].flange_a);
    connect(between.flange_b, body[3].flange_a);
    connect(between.flange_a, body[4].flange_a);
    connect(steady.flange, body[5].flange_a);
    connect(step.flange, body[6].flange_a);
    connect(viscous.flange, body[7].flange_a);
    connect(drag.flange, body[8].flange_a);
    assert(nearAll(body.v, {time^2, -time^2, 3*time, -3*time, 2*time, time + 2*max(0, time - 0.5), -exp(-2*time),
      -1/(1 + time)}), "body.v");
    annotation(experiment(StopTime = 2, Tolerance = 1e-9));
  end Loads;

  model Motions
    Sources.Position exact(exact = true, s_ref = time^3), filtered(f_crit = 5, s_ref = time, v(fixed = true));
    Sources.Speed paced(exact = true, v_ref = 2*time), lagging(f_crit = 5, v_ref = time);
    Sources.Accelerate pushed(a_ref = 2);
    Sources.ConstantSpeed steady(v_fixed = 2, s(start = 0, fixed = true));
    Components.Mass body(m = 2);
    parameter Real corner = 10*Modelica.Constants.pi;
  equation
    connect(exact.flange, body.flange_a);
    assert(nearAll({body.flange_a.f, paced.flange.s, pushed.flange.s, steady.flange.s}, {12*time, time^2, time^2,
      2*time}), "{body.flange_a.f, paced.flange.s, pushed.flange.s, steady.flange.s}");
    when time >= 1 then
      assert(nearAll({filtered.s, lagging.v}, {1 - 1.3617/corner, 1 - 1/corner}), "{filtered.s, lagging.v}");
    end when;
    annotation(experiment(StopTime = 1.2, Tolerance = 1e-9));
  end Motions;

  model Meters
    Sources.ConstantForce drive(f_constant = 2);
    Sensors.ForceSensor load;
    Sensors.PowerSensor power;
    Sensors.MultiSensor multi;
    Unit body;
    Components.Fixed wall(s0 = 1);
    Sensors.PositionSensor place;
    Sensors.SpeedSensor speed;
    Sensors.AccSensor acceleration;
    Sensors.RelPositionSensor gap;
    Sensors.RelSpeedSensor gapSpeed;
    Sensors.RelAccSensor gapAcceleration;
  equation
    connect(drive.flange, load.flange_a);
    connect(load.flange_b, power.flange_a);
    connect(power.flange_b, multi.flange_a);
    connect(multi.flange_b, body.flange_a);
    connect(body.flange_b, place.flange);
    connect(body.flange_b, speed.flange);
    connect(body.flange_b, acceleration.flange);
    connect(wall.flange, gap.flange_a);
    connect(wall.flange, gapSpeed.flange_a);
    connect(wall.flange, gapAcceleration.flange_a);
    connect(body.flange_b, gap.flange_b);
    connect(body.flange_b, gapSpeed.flange_b);
    connect(body.flange_b, gapAcceleration.flange_b);
    assert(nearAll({load.f, power.power, multi.f, multi.v, multi.power}, {2, 4*time, 2, 2*time, 4*time}),
      "{load.f, power.power, multi.f, multi.v, multi.power}");
    assert(nearAll({place.s, speed.v, acceleration.a}, {time^2, 2*time, 2}), "{place.s, speed.v, acceleration.a}");
    assert(nearAll({gap.s_rel, gapSpeed.v_rel, gapAcceleration.a_rel}, {time^2 - 1, 2*time, 2}),
      "{gap.s_rel, gapSpeed.v_rel, gapAcceleration.a_rel}");
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end Meters;

  model Friction "It holds until 3, slides against 2, sticks again and breaks away backwards"
    Sources.Force drive(f = if time < 4 then time elseif time < 6 then 0 elseif time < 7 then -2.9 else -4);
    Components.SupportFriction dry(f_pos = [0, 2; 1, 2], peak = 1.5);
    Components.SupportFriction rising(f_pos = [0, 1; 1, 2]);
    Unit body, coasting(v(start = -3));
  equation
    connect(drive.flange, body.flange_a);
    connect(body.flange_b, dry.flange_a);
    connect(coasting.flange_b, rising.flange_a);
    assert(near(coasting.v, min(0, 1 - 4*exp(-time))), "coasting.v");
    when time >= 2.9 then
      assert(nearAll({body.s, dry.f}, {0, 2.9}), "{body.s, dry.f}");
    end when;
    when time >= 4.5 then
      assert(near(body.v, 0.5), "body.v");
    end when;
    when time >= 6.9 then
      assert(nearAll({body.v, body.s, dry.f}, {0, 2/3 + 0.5625, -2.9}), "{body.v, body.s, dry.f}");
    end when;
    when time >= 8 then
      assert(near(body.v, -2), "body.v");
    end when;
    annotation(experiment(StopTime = 8.5, Tolerance = 1e-9));
  end Friction;

  model Braking
    Unit body(v(start = 4));
    Components.Brake brake(fn_max = 8, cgeo = 2, mu_pos = [0, 0.25; 1, 0.25],
      f_normalized = if time > 1 and time < 3 then 1 else 0);
    Sources.ForceStep drive(stepForce = 1, offsetForce = 0, startTime = 2.5);
  equation
    connect(drive.flange, body.flange_a);
    connect(body.flange_b, brake.flange_a);
    when time >= 1.5 then
      assert(near(body.v, 2), "body.v");
    end when;
    when time >= 2.8 then
      assert(nearAll({body.v, body.s, brake.f}, {0, 6, 1}), "{body.v, body.s, brake.f}");
    end when;
    when time >= 4 then
      assert(near(body.v, 1), "body.v");
    end when;
    annotation(experiment(StopTime = 4.5, Tolerance = 1e-9));
  end Braking;

  model Contact "A rebound takes half a period of the spring, and loses speed only with damping"
    Components.Fixed wall;
    Components.ElastoGap elastic(c = 100, d = 0, s_rel0 = -0.5), damped(c = 100, d = 2, s_rel0 = -0.5);
    Unit first(v(start = -1)), second(v(start = -1));
    Integral lost(rate = damped.lossPower);
  equation
    connect(wall.flange, elastic.flange_a);
    connect(wall.flange, damped.flange_a);
    connect(elastic.flange_b, first.flange_a);
    connect(damped.flange_b, second.flange_a);
    when time >= 1 then
      assert(nearAll({first.v, first.s}, {1, -Modelica.Constants.pi/10}), "{first.v, first.s}");
      assert(near(lost.y + second.v^2/2, 0.5), "lost.y + second.v^2/2");
      assert(second.v > 0.7 and second.v < 0.8, "second.v > 0.7 and second.v < 0.8");
    end when;
    annotation(experiment(StopTime = 1.2, Tolerance = 1e-9));
  end Contact;

  model RackAndWheel
    Modelica.Mechanics.Rotational.Sources.ConstantTorque drive[2](each tau_constant = 3);
    Components.IdealGearR2T rack(ratio = 4);
    Components.IdealRollingWheel wheel(radius = 0.5);
    Modelica.Mechanics.Translational.Components.Mass load[2](each m = 2, each s(fixed = true), each v(fixed = true));
  equation
    connect(drive[1].flange, rack.flangeR);
    connect(drive[2].flange, wheel.flangeR);
    connect(rack.flangeT, load[1].flange_a);
    connect(wheel.flangeT, load[2].flange_a);
    assert(nearAll(load.v, {6, 3}*time), "load.v");
    assert(nearAll({rack.flangeR.phi, wheel.flangeR.phi}, {12, 3}*time^2), "{rack.flangeR.phi, wheel.flangeR.phi}");
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end RackAndWheel;

  model HardStops
    Sources.Force drive(f = if time < 2 then 3 else -5);
    Components.MassWithStopAndFriction mass(m = 1, L = 1, smax = 1.5, smin = -1.5, F_prop = 0, F_Coulomb = 1,
      F_Stribeck = 0, fexp = 0, s(fixed = true), v(fixed = true));
  equation
    connect(drive.flange, mass.flange_a);
    when time >= 0.5 then
      assert(nearAll({mass.s, mass.v}, {0.25, 1}), "{mass.s, mass.v}");
    end when;
    when time >= 1.5 then
      assert(nearAll({mass.s, mass.v}, {1, 0}), "{mass.s, mass.v}");
    end when;
    when time >= 2.5 then
      assert(nearAll({mass.s, mass.v}, {0.5, -2}), "{mass.s, mass.v}");
    end when;
    when time >= 3.5 then
      assert(nearAll({mass.s, mass.v}, {-1, 0}), "{mass.s, mass.v}");
    end when;
    annotation(experiment(StopTime = 4, Tolerance = 1e-9));
  end HardStops;
end TranslationalTests;
