package VehicleTests "Wheels, drives and line forces, against closed forms and conservation laws"
  import Modelica.Constants.g_n;
  import Modelica.Mechanics.{Rotational, Translational};
  import Modelica.Mechanics.MultiBody.{Forces, Joints, Parts, World};
  import Oracle.*;

  model Coasting
    Translational.Components.Vehicle car(m = 900, J = 9, R = 0.3, A = 2, Cd = 0.5, CrConstant = 0, s(fixed = true),
      v(start = 30, fixed = true));
  equation
    assert(near(car.v, 30/(1 + 0.6*30*time/1000)), "car.v");
    annotation(experiment(StopTime = 20, Tolerance = 1e-9));
  end Coasting;

  model StaticFrictionHolds "Once the speeds meet, the torque lies between the sliding and the static limit"
    Rotational.Components.Clutch clutch(peak = 1.5, fn_max = 1, f_normalized = 1);
    Rotational.Components.Inertia a(J = 1, phi(fixed = true), w(start = -1, fixed = true));
    Rotational.Components.Inertia b(J = 1, phi(fixed = true), w(fixed = true));
    Rotational.Sources.ConstantTorque drive(tau_constant = 1.2);
  equation
    connect(drive.flange, a.flange_a);
    connect(a.flange_b, clutch.flange_a);
    connect(clutch.flange_b, b.flange_a);
    when time >= 0.9 then
      assert(nearAll({clutch.phi_rel, clutch.w_rel, clutch.tau}, {1/4.4, 0, -0.6}),
        "{clutch.phi_rel, clutch.w_rel, clutch.tau}");
    end when;
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end StaticFrictionHolds;

  model GearEfficiency "The motor wins, the load wins, or friction holds both"
    Rotational.Components.LossyGear gear[3](each ratio = 2, each lossTable = [0, 0.8, 0.5, 0, 0]);
    Rotational.Components.Inertia motor[3](each J = 1, each phi(fixed = true), each w(fixed = true));
    Rotational.Sources.ConstantTorque drive[3](tau_constant = {10, 1, 5}), load[3](each tau_constant = -12);
  equation
    connect(drive.flange, motor.flange_a);
    connect(motor.flange_b, gear.flange_a);
    connect(gear.flange_b, load.flange);
    assert(nearAll(motor.w, {10 - 6/0.8, 1 - 6*0.5, 0}*time), "motor.w");
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end GearEfficiency;

  model GivenMotion
    Rotational.Sources.Move move(u = {sin(time), cos(time), -sin(time)});
    Rotational.Components.Inertia wheel(J = 2);
    Rotational.Sources.EddyCurrentTorque brake(tau_nominal = 3, w_nominal = 1, TRef = 293.15, alpha20 = 0);
  equation
    connect(move.flange, wheel.flange_a);
    connect(wheel.flange_b, brake.flange);
    assert(near(wheel.flange_a.tau, -2*sin(time) + 6*cos(time)/(1 + cos(time)^2)), "wheel.flange_a.tau");
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end GivenMotion;

  model RollingDownhill
    inner World world(n = {0.6, 0, -0.8}, enableAnimation = false);
    Parts.RollingWheelSet axle(R_wheel = 0.5, m_wheel = 2, I_wheelAxis = 0.25, I_wheelLong = 0.125, track = 1);
    Parts.RollingWheel disc(radius = 2, m = 2, I_axis = 4, I_long = 2);
  equation
    assert(nearAll({axle.x, disc.x}, fill(0.6*g_n/1.5*time^2/2, 2)), "{axle.x, disc.x}");
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end RollingDownhill;

  model WobblingCoin
    inner World world(n = {0, 0, -1}, enableAnimation = false);
    Parts.RollingWheel coin(radius = 0.3, m = 2, I_axis = 0.09, I_long = 0.045, angles(start = {0, 0, 0.2}),
      der_angles(start = {1, 1, 0}));
    Conserved total(value = energy(2, zeros(3), diagonal({0.045, 0.09, 0.045}), zeros(3), der(coin.frame_a.r_0),
      coin.frame_a.R.T, coin.frame_a.R.w) + 2*g_n*coin.frame_a.r_0[3]);
  equation
    assert(near(coin.frame_a.r_0[3], 0.3*sqrt(1 - coin.frame_a.R.T[2, 3]^2)), "coin.frame_a.r_0[3]");
    annotation(experiment(StopTime = 0.3, Tolerance = 1e-9));
  end WobblingCoin;

  model HangingLine "A mass halfway along adds half its weight and a quarter of its inertia"
    inner World world(enableAnimation = false);
    Joints.Prismatic slide(n = {0, -1, 0}, s(start = 1, fixed = true), v(fixed = true));
    Parts.Body weight(m = 1, r_CM = zeros(3));
    Forces.LineForceWithMass line(m = 4);
    Translational.Components.Spring spring(c = 8, s_rel0 = 1);
  equation
    connect(world.frame_b, slide.frame_a);
    connect(slide.frame_b, weight.frame_a);
    connect(world.frame_b, line.frame_a);
    connect(line.frame_b, weight.frame_a);
    connect(line.flange_a, spring.flange_a);
    connect(line.flange_b, spring.flange_b);
    assert(near(slide.s, 1 + 3*g_n/8*(1 - cos(2*time))), "slide.s");
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end HangingLine;

  model Gyroscope
    inner World world(g = 0, enableAnimation = false);
    Joints.Revolute turntable(n = {0, 1, 0}, phi(fixed = true), w(start = 2, fixed = true));
    Parts.Body carrier(m = 1, r_CM = zeros(3), I_22 = 1);
    Parts.Rotor1D rotor(J = 0.5, phi(fixed = true), w(start = 10, fixed = true));
  equation
    connect(world.frame_b, turntable.frame_a);
    connect(turntable.frame_b, carrier.frame_a);
    connect(carrier.frame_a, rotor.frame_a);
    assert(nearAll(turntable.frame_b.t, {0, 0, 10}), "turntable.frame_b.t");
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end Gyroscope;
end VehicleTests;
