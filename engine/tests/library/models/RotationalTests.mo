package RotationalTests "Shafts against Newton's law, worked by hand"
  import Modelica.Mechanics.Rotational.{Components, Sensors, Sources};
  import Oracle.*;
  model Unit = Components.Inertia(J = 1, phi(start = 0, fixed = true), w(start = 0, fixed = true));

  model Oscillators
    Components.Fixed wall(phi0 = 1);
    Components.Spring spring(c = 25, phi_rel0 = 0.5);
    Components.Damper damper(d = 6);
    Components.SpringDamper both(c = 25, d = 6, useHeatPort = true);
    Components.Disc spacer(deltaPhi = 0.5);
    Unit first, second;
    Modelica.Thermal.HeatTransfer.Components.HeatCapacitor oil(C = 1, T(fixed = true));
    Conserved total(value = oil.T + second.w^2/2 + 25*both.phi_rel^2/2);
  equation
    connect(wall.flange, spring.flange_a);
    connect(wall.flange, damper.flange_a);
    connect(spring.flange_b, first.flange_a);
    connect(damper.flange_b, first.flange_a);
    connect(wall.flange, spacer.flange_a);
    connect(spacer.flange_b, both.flange_a);
    connect(both.flange_b, second.flange_a);
    connect(both.heatPort, oil.port);
    assert(near(first.phi, 1.5 - 1.5*exp(-3*time)*(cos(4*time) + 0.75*sin(4*time))), "first.phi");
    assert(near(second.phi, first.phi), "second.phi");
    annotation(experiment(StopTime = 2, Tolerance = 1e-9));
  end Oscillators;

  model Loads
    Sources.Torque signal(tau = 2*time, useSupport = true);
    Sources.Torque2 between(tau = 3);
    Sources.ConstantTorque steady(tau_constant = 2);
    Sources.TorqueStep step(stepTorque = 2, offsetTorque = 1, startTime = 0.5);
    Sources.LinearSpeedDependentTorque viscous(tau_nominal = -4, w_nominal = 2, TorqueDirection = false);
    Sources.QuadraticSpeedDependentTorque drag(tau_nominal = -4, w_nominal = 2, TorqueDirection = false);
    Unit body[8](w(start = {0, 0, 0, 0, 0, 0, -1, -1}));
  equation
    connect(signal.flange, body[1].flange_a);
    connect(signal.support, body[2].flange_a);
    connect(between.flange_b, body[3].flange_a);
    connect(between.flange_a, body[4].flange_a);
    connect(steady.flange, body[5].flange_a);
    connect(step.flange, body[6].flange_a);
    connect(viscous.flange, body[7].flange_a);
    connect(drag.flange, body[8].flange_a);
    assert(nearAll(body.w, {time^2, -time^2, 3*time, -3*time, 2*time, time + 2*max(0, time - 0.5), -exp(-2*time),
      -1/(1 + time)}), "body.w");
    annotation(experiment(StopTime = 2, Tolerance = 1e-9));
  end Loads;

  model Motions
    Sources.Position exact(exact = true, phi_ref = time^3), filtered(f_crit = 5, phi_ref = time, w(fixed = true));
    Sources.Speed paced(exact = true, w_ref = 2*time), lagging(f_crit = 5, w_ref = time);
    Sources.Accelerate pushed(a_ref = 2);
    Sources.ConstantSpeed steady(w_fixed = 2, phi(start = 0, fixed = true));
    Components.Inertia body(J = 2);
    parameter Real corner = 10*Modelica.Constants.pi;
  equation
    connect(exact.flange, body.flange_a);
    assert(nearAll({body.flange_a.tau, paced.flange.phi, pushed.flange.phi, steady.flange.phi},
      {12*time, time^2, time^2, 2*time}),
      "{body.flange_a.tau, paced.flange.phi, pushed.flange.phi, steady.flange.phi}");
    when time >= 1 then
      assert(nearAll({filtered.phi, lagging.w}, {1 - 1.3617/corner, 1 - 1/corner}), "{filtered.phi, lagging.w}");
    end when;
    annotation(experiment(StopTime = 1.2, Tolerance = 1e-9));
  end Motions;

  model Meters
    Sources.ConstantTorque drive(tau_constant = 2);
    Sensors.TorqueSensor load;
    Sensors.PowerSensor power;
    Sensors.MultiSensor multi;
    Unit body;
    Components.Fixed wall(phi0 = 1);
    Sensors.AngleSensor place;
    Sensors.SpeedSensor speed;
    Sensors.AccSensor acceleration;
    Sensors.RelAngleSensor gap;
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
    assert(nearAll({load.tau, power.power, multi.tau, multi.w, multi.power}, {2, 4*time, 2, 2*time, 4*time}),
      "{load.tau, power.power, multi.tau, multi.w, multi.power}");
    assert(nearAll({place.phi, speed.w, acceleration.a}, {time^2, 2*time, 2}), "{place.phi, speed.w, acceleration.a}");
    assert(nearAll({gap.phi_rel, gapSpeed.w_rel, gapAcceleration.a_rel}, {time^2 - 1, 2*time, 2}),
      "{gap.phi_rel, gapSpeed.w_rel, gapAcceleration.a_rel}");
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end Meters;

  model Friction "It holds until 3, slides against 2, sticks again and breaks away backwards"
    Sources.Torque drive(tau = if time < 4 then time elseif time < 6 then 0 elseif time < 7 then -2.9 else -4);
    Components.BearingFriction dry(tau_pos = [0, 2; 1, 2], peak = 1.5);
    Components.BearingFriction rising(tau_pos = [0, 1; 1, 2]);
    Unit body, coasting(w(start = -3));
  equation
    connect(drive.flange, body.flange_a);
    connect(body.flange_b, dry.flange_a);
    connect(coasting.flange_b, rising.flange_a);
    assert(near(coasting.w, min(0, 1 - 4*exp(-time))), "coasting.w");
    when time >= 2.9 then
      assert(nearAll({body.phi, dry.tau}, {0, 2.9}), "{body.phi, dry.tau}");
    end when;
    when time >= 4.5 then
      assert(near(body.w, 0.5), "body.w");
    end when;
    when time >= 6.9 then
      assert(nearAll({body.w, body.phi, dry.tau}, {0, 2/3 + 0.5625, -2.9}), "{body.w, body.phi, dry.tau}");
    end when;
    when time >= 8 then
      assert(near(body.w, -2), "body.w");
    end when;
    annotation(experiment(StopTime = 8.5, Tolerance = 1e-9));
  end Friction;

  model Braking
    Unit body(w(start = 4));
    Components.Brake brake(fn_max = 8, cgeo = 2, mu_pos = [0, 0.25; 1, 0.25],
      f_normalized = if time > 1 and time < 3 then 1 else 0);
    Sources.TorqueStep drive(stepTorque = 1, offsetTorque = 0, startTime = 2.5);
  equation
    connect(drive.flange, body.flange_a);
    connect(body.flange_b, brake.flange_a);
    when time >= 1.5 then
      assert(near(body.w, 2), "body.w");
    end when;
    when time >= 2.8 then
      assert(nearAll({body.w, body.phi, brake.tau}, {0, 6, 1}), "{body.w, body.phi, brake.tau}");
    end when;
    when time >= 4 then
      assert(near(body.w, 1), "body.w");
    end when;
    annotation(experiment(StopTime = 4.5, Tolerance = 1e-9));
  end Braking;

  model Contact "A rebound takes half a period of the spring, and loses speed only with damping"
    Components.Fixed wall;
    Components.ElastoBacklash elastic(c = 100, d = 0, b = 1), damped(c = 100, d = 2, b = 1);
    Unit first(w(start = -1)), second(w(start = -1));
    Integral lost(rate = damped.lossPower);
  equation
    connect(wall.flange, elastic.flange_a);
    connect(wall.flange, damped.flange_a);
    connect(elastic.flange_b, first.flange_a);
    connect(damped.flange_b, second.flange_a);
    when time >= 1 then
      assert(nearAll({first.w, first.phi}, {1, -Modelica.Constants.pi/10}), "{first.w, first.phi}");
      assert(near(lost.y + second.w^2/2, 0.5), "lost.y + second.w^2/2");
      assert(second.w > 0.7 and second.w < 0.8, "second.w > 0.7 and second.w < 0.8");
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

  model Gears
    Sources.ConstantTorque drive[2](each tau_constant = 1);
    Components.IdealGear gear(ratio = 3, useSupport = true);
    Components.IdealPlanetary planetary(ratio = 2);
    Components.Fixed housing;
    Unit load[2];
  equation
    connect(drive[1].flange, gear.flange_a);
    connect(gear.flange_b, load[1].flange_a);
    connect(gear.support, housing.flange);
    connect(drive[2].flange, planetary.sun);
    connect(planetary.ring, housing.flange);
    connect(planetary.carrier, load[2].flange_a);
    assert(nearAll(load.w, {3, 3}*time), "load.w");
    assert(nearAll({gear.flange_a.phi, planetary.sun.phi}, {4.5, 4.5}*time^2),
      "{gear.flange_a.phi, planetary.sun.phi}");
    assert(near(housing.flange.tau, -4), "housing.flange.tau");
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end Gears;

  model Clutches "Two clutches in a row lock one after the other, and momentum is shared"
    Unit body[3](w(start = {9, 0, 0}));
    Components.Clutch strong(fn_max = 12, f_normalized = 1), weak(fn_max = 2, f_normalized = 1);
  equation
    connect(body[1].flange_b, strong.flange_a);
    connect(strong.flange_b, body[2].flange_a);
    connect(body[2].flange_b, weak.flange_a);
    connect(weak.flange_b, body[3].flange_a);
    when time >= 0.5 then
      assert(nearAll(body.w, {6, 2.5, 0.5}), "body.w");
    end when;
    when time >= 2 then
      assert(nearAll(body.w, {3.5, 3.5, 2}), "body.w");
    end when;
    when time >= 4 then
      assert(nearAll(body.w, {3, 3, 3}), "body.w");
    end when;
    annotation(experiment(StopTime = 4.5, Tolerance = 1e-9));
  end Clutches;

  model Freewheel "The pedals drive the wheel, drop back, and catch up again"
    Sources.Torque legs(tau = if time < 1 then 2 elseif time < 2 then -1 else 2);
    Unit pedals, wheel;
    Components.OneWayClutch hub(fn_max = 1, f_normalized = 0);
  equation
    connect(legs.flange, pedals.flange_a);
    connect(pedals.flange_b, hub.flange_a);
    connect(hub.flange_b, wheel.flange_a);
    when time >= 0.5 then
      assert(nearAll({pedals.w, wheel.w}, {0.5, 0.5}), "{pedals.w, wheel.w}");
    end when;
    when time >= 1.5 then
      assert(nearAll({pedals.w, wheel.w}, {0.5, 1}), "{pedals.w, wheel.w}");
    end when;
    when time >= 3.5 then
      assert(nearAll({pedals.w, wheel.w}, {2, 2}), "{pedals.w, wheel.w}");
    end when;
    annotation(experiment(StopTime = 4, Tolerance = 1e-9));
  end Freewheel;
end RotationalTests;
