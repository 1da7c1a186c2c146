package GalleryTests "A physical check of each example, under the example's name"
  import Modelica.Constants.{g_n, pi};
  import Oracle.*;

  model CoolingCoffee
    extends .CoolingCoffee;
  equation
    assert(near(T - T_room, 70*exp(-G/C*time), 1e-4), "T - T_room");
    annotation(experiment(StopTime = 3600, Tolerance = 1e-9));
  end CoolingCoffee;

  model Resonance
    extends .Resonance;
    Integral work(rate = (F*sin(2*pi*f*time) - d*v)*v);
  equation
    assert(near(m*v^2/2 + c*x^2/2, work.y), "m*v^2/2 + c*x^2/2");
    when terminal() then
      assert(near(x, F*sin(2*pi*f*time - atan2(2*pi*f*d, c - m*(2*pi*f)^2))/sqrt((2*pi*f*d)^2 + (c - m*(2*pi*f)^2)^2),
        1e-3), "x");
    end when;
    annotation(experiment(StopTime = 40, Tolerance = 1e-9));
  end Resonance;

  model PredatorPrey
    extends .PredatorPrey;
    Conserved orbit(value = feeding*hares - deaths*log(hares) + hunting*lynxes - births*log(lynxes));
    annotation(experiment(StopTime = 30, Tolerance = 1e-9));
  end PredatorPrey;

  model Epidemic
    extends .Epidemic;
  equation
    assert(near(S, 0.999*exp(-R0*R)), "S");
    when terminal() then
      assert(near(R, 0.8928, 1e-3), "R");
    end when;
    annotation(experiment(StopTime = 150, Tolerance = 1e-9));
  end Epidemic;

  model VanDerPol
    extends .VanDerPol;
    Integral work(rate = mu*(1 - x^2)*v^2);
    discrete Real peak(start = 0, fixed = true);
  equation
    when v < 0 then
      peak = x;
    end when;
    assert(near((x^2 + v^2 - x0^2)/2, work.y, 1e-4), "(x^2 + v^2 - x0^2)/2");
    when terminal() then
      assert(near(peak, 2.0233, 1e-4), "peak");
    end when;
    annotation(experiment(StopTime = 50, Tolerance = 1e-9));
  end VanDerPol;

  model Lorenz
    extends .Lorenz;
    Integral work(rate = -rho*x[1]^2 - y[1]^2 - beta*z[1]*(z[1] - 2*rho));
    Conserved balance(value = (rho/sigma*x[1]^2 + y[1]^2 + (z[1] - 2*rho)^2)/2 - work.y);
  equation
    when time >= 1 then
      assert(abs(x[1] - x[2]) < 0.1, "abs(x[1] - x[2]) < 0.1");
    end when;
    annotation(experiment(StopTime = 15, Tolerance = 1e-9));
  end Lorenz;

  model Orbit
    extends .Orbit;
    Conserved orbital(value = v*v/2 - mu/distance), areal(value = r[1]*v[2] - r[2]*v[1]);
    annotation(experiment(StopTime = 30000, Tolerance = 1e-9));
  end Orbit;

  model ConstrainedPendulum
    extends .ConstrainedPendulum;
  equation
    assert(near(vx^2 + vy^2 + 2*g_n*(y + L), push^2, 1e-4), "vx^2 + vy^2 + 2*g_n*(y + L)");
    assert(near(tension, m*(vx^2 + vy^2 - g_n*y)/L, 1e-4), "tension");
    annotation(experiment(StopTime = 6, Tolerance = 1e-9));
  end ConstrainedPendulum;

  model BouncingBall
    extends .BouncingBall;
    discrete Real stopped(start = 0, fixed = true);
  equation
    when resting then
      stopped = time;
    end when;
    // The 22nd rebound is the first below v_rest.
    when terminal() then
      assert(near(stopped, sqrt(2*h0/g_n)*(1 + 2*e*(1 - e^21)/(1 - e))), "stopped");
      assert(nearAll({h, v}, {0, 0}), "{h, v}");
    end when;
    annotation(experiment(StopTime = 7, Tolerance = 1e-9));
  end BouncingBall;

  model Thermostat
    extends .Thermostat;
    Integer switchings(start = 0, fixed = true);
    discrete Real lastOn(start = 0, fixed = true), cycle(start = 0, fixed = true);
  equation
    when on then
      switchings = pre(switchings) + 1;
      lastOn = time;
      cycle = time - pre(lastOn);
    end when;
    when terminal() then
      assert(near(cycle, C/G*(log(15.5/14.5) + log(16.75/15.75))), "cycle");
      assert(switchings >= 8, "switchings >= 8");
    end when;
    annotation(experiment(StopTime = 3600, Tolerance = 1e-9));
  end Thermostat;

  model SampledControl
    extends .SampledControl;
    parameter Real pole = exp(-period/T) - gain*(1 - exp(-period/T));
  equation
    when time >= 1.5 then
      assert(near(x, gain/(1 + gain)*(1 - pole^5)), "x");
    end when;
    annotation(experiment(StopTime = 4, Tolerance = 1e-9));
  end SampledControl;

  model StickSlip
    extends .StickSlip;
  equation
    // It breaks away at 2 s with 3 N to spare, and has stuck again by 2.7 s.
    when time >= 1.9 then
      assert(near(sled.s, 0), "sled.s");
    end when;
    when time >= 2.3 then
      assert(near(sled.s, 3/c*(1 - cos(0.3*sqrt(c))) + pull*(0.3 - sin(0.3*sqrt(c))/sqrt(c))), "sled.s");
    end when;
    when time >= 2.7 then
      assert(near(sled.v, 0), "sled.v");
    end when;
    annotation(experiment(StopTime = 10, Tolerance = 1e-9));
  end StickSlip;

  model ClutchStart
    extends .ClutchStart;
    Conserved total(value = 0.2*engine.w^2 + 0.6*car.w^2 + 400*(lining.T - 293.15) - drive*engine.phi,
      tolerance = 1e-4);
  equation
    when terminal() then
      assert(nearAll({engine.w, car.w}, fill((60 + 3*drive)/1.6, 2)), "{engine.w, car.w}");
    end when;
    annotation(experiment(StopTime = 3, Tolerance = 1e-9));
  end ClutchStart;

  model LowPass
    extends .LowPass;
  equation
    when time >= 0.003 then
      assert(near(capacitor.v, 5 - 5*exp(-3)), "capacitor.v");
    end when;
    when time >= 0.005 then
      assert(near(capacitor.v, 5*(1 - exp(-4))*exp(-1)), "capacitor.v");
    end when;
    annotation(experiment(StopTime = 0.03, Tolerance = 1e-9));
  end LowPass;

  model RingingCircuit
    extends .RingingCircuit;
    parameter Real w = sqrt(1e8 - 1e6);
  equation
    assert(near(capacitor.v, 10 - 10*exp(-1000*time)*(cos(w*time) + 1000/w*sin(w*time))), "capacitor.v");
    annotation(experiment(StopTime = 0.005, Tolerance = 1e-9));
  end RingingCircuit;

  model Rectifier
    extends .Rectifier;
    Integral spent(rate = -mains.v*mains.i - winding.LossPower - load.LossPower - d1.LossPower - d2.LossPower
      - d3.LossPower - d4.LossPower);
  equation
    assert(near(1000*spent.y, 500*C*load.v^2, 1e-3), "1000*spent.y");
    when time >= 0.0452 then
      assert(load.v > 10 and load.v < 10.6, "load.v > 10 and load.v < 10.6");
    end when;
    when time >= 0.0552 then
      assert(load.v > 10 and load.v < 10.6, "load.v > 10 and load.v < 10.6");
    end when;
    annotation(experiment(StopTime = 0.06, Tolerance = 1e-9));
  end Rectifier;

  model ClippingAmplifier
    extends .ClippingAmplifier;
  equation
    assert(near(load.v, max(-12, min(12, -gain*source.v/(1 + (1 + gain)/15000)))), "load.v");
    annotation(experiment(StopTime = 0.02, Tolerance = 1e-9));
  end ClippingAmplifier;

  model BuckConverter
    extends .BuckConverter;
    Integral late(rate = if time > 0.0034 and time < 0.0039 then load.v/0.0005 else 0);
  equation
    when terminal() then
      assert(near(late.y, 24*duty, 1e-3), "late.y");
    end when;
    annotation(experiment(StopTime = 0.00395, Tolerance = 1e-9));
  end BuckConverter;

  model CauerFilter
    extends .CauerFilter;
    Integral spent(rate = -source.v*source.i - feed.LossPower - load.LossPower);
    Real v[5] = {C1.v, C2.v, C3.v, C4.v, C5.v};
  equation
    assert(near({C1.C, C2.C, C3.C, C4.C, C5.C}*(v .* v) + L2.L*L2.i^2 + L4.L*L4.i^2, 2*spent.y),
      "{C1.C, C2.C, C3.C, C4.C, C5.C}*(v .* v) + L2.L*L2.i^2 + L4.L*L4.i^2");
    annotation(experiment(StopTime = 100, Tolerance = 1e-9));
  end CauerFilter;

  model MotorServo
    extends .MotorServo;
  equation
    when terminal() then
      assert(nearAll({arm.phi, coil.i}, {1, weight/50/0.05}, 1e-3), "{arm.phi, coil.i}");
    end when;
    annotation(experiment(StopTime = 3, Tolerance = 1e-9));
  end MotorServo;

  model Windup
    extends .Windup;
  equation
    when time >= 2 then
      assert(nearAll({plant1.y, actuator.y}, {limit*(1 - exp(-0.75)), limit}), "{plant1.y, actuator.y}");
    end when;
    when time >= 5 then
      assert(plant1.y > 1.1 and plant2.y < 1.05, "plant1.y > 1.1 and plant2.y < 1.05");
    end when;
    when terminal() then
      assert(nearAll({plant1.y, plant2.y}, {1, 1}, 1e-3), "{plant1.y, plant2.y}");
    end when;
    annotation(experiment(StopTime = 16, Tolerance = 1e-9));
  end Windup;

  model ClockedPI
    extends .ClockedPI;
  equation
    when time >= 0.35 then
      assert(near(wheel.w, 0.05*10*gain*(1 + period/Ti)), "wheel.w");
    end when;
    when terminal() then
      assert(near(wheel.w, 10, 1e-3), "wheel.w");
    end when;
    annotation(experiment(StopTime = 4, Tolerance = 1e-9));
  end ClockedPI;

  lagrangian BalancePole
    extends .BalancePole(hand = 0, controller = time > 6);
  equation
    assert(near(der(v), a, 1e-4), "der(v)");
    when terminal() then
      assert(nearAll({x, sin(theta), cos(theta)}, {0, 0, 1}, 1e-3), "the controller has swung the pole up");
    end when;
    annotation(experiment(StopTime = 30, Tolerance = 1e-9));
  end BalancePole;

  lagrangian GantryCrane
    extends .GantryCrane(drive = if time < 4 then 1 else 0, assist = true);
    Integral work(rate = F*der(x));
    Conserved total(value = M*der(x)^2/2 + m*der(r)*der(r)/2 + m*g_n*r[2] - work.y);
  equation
    when terminal() then
      assert(delivered, "delivered");
    end when;
    annotation(experiment(StopTime = 20, Tolerance = 1e-9));
  end GantryCrane;

  model LunarLander
    extends .LunarLander(burn = true, steer = 0);
  equation
    assert(near(vy + g*time, exhaust*log((dry + tank)/(dry + fuel))), "the rocket equation");
    assert(near(fuel, max(0, tank - thrust/exhaust*time)), "fuel");
    annotation(experiment(StopTime = 20, Tolerance = 1e-9));
  end LunarLander;

  model CircuitBench
    extends .CircuitBench(charge = time < 1, light = false, ring = time >= 1,
      S1(Ron = 1e-9, Goff = 1e-9), S2(Goff = 1e-9), S3(Ron = 1e-9, Goff = 1e-9));
    parameter Real decay = 1/(2*300*C), w = sqrt(1/(L*C) - decay^2), charged = 9*(1 - exp(-1/(R*C)));
  equation
    assert(near(capacitor.v, if time < 1 then 9*(1 - exp(-time/(R*C)))
      else charged*exp(-decay*(time - 1))*(cos(w*(time - 1)) - decay/w*sin(w*(time - 1))), 1e-4), "capacitor.v");
    annotation(experiment(StopTime = 3, Tolerance = 1e-9));
  end CircuitBench;

  model TankValve
    extends .TankValve(opening = 0.7, variation = 0);
  equation
    when terminal() then
      assert(near(1000*g_n*tank.level, 2e4*(0.7*5e-4/(0.75*8e-4))^2, 1e-3), "tank.level");
    end when;
    annotation(experiment(StopTime = 200, Tolerance = 1e-9));
  end TankValve;

  model InvertedPendulum
    extends .InvertedPendulum;
    Integral work(rate = law.y*track.v);
    Conserved total(value = M*track.v^2/2 + m*ball.v_0*ball.v_0/2 + m*g_n*ball.r_0[2] - work.y);
  equation
    when terminal() then
      assert(nearAll({track.s, hinge.phi}, {goal, 0}, 1e-3), "{track.s, hinge.phi}");
    end when;
    annotation(experiment(StopTime = 9, Tolerance = 1e-9));
  end InvertedPendulum;

  model Backlash
    extends .Backlash;
  equation
    assert(near(0.1*motor.w + 0.3*load.w, 2/pi*sin(pi*time)), "0.1*motor.w + 0.3*load.w");
    assert(noEvent(abs(coupling.phi_rel) > play/2 or abs(coupling.tau) < 1e-6),
      "noEvent(abs(coupling.phi_rel) > play/2 or abs(coupling.tau) < 1e-6)");
    annotation(experiment(StopTime = 3, Tolerance = 1e-9));
  end Backlash;

  model TwoTanks
    extends .TwoTanks;
    parameter Real head = (inflow/(0.61*2e-4))^2/(2*g_n);
  equation
    when terminal() then
      assert(nearAll({first.level - second.level, second.level}, {head, head/opening^2}, 5e-3),
        "{first.level - second.level, second.level}");
    end when;
    annotation(experiment(StopTime = 3600, Tolerance = 1e-9));
  end TwoTanks;

  model HydraulicLift
    extends .HydraulicLift;
    Integral pumped(rate = 1000*pump.V_flow*exp(ram.p/stiffness));
    Conserved oil(value = 1000*ram.V*exp(ram.p/stiffness) - pumped.y);
  equation
    when terminal() then
      assert(near(platform.s, 1.55*speed*1e-5/(2*pi*0.002), 1e-3), "platform.s");
      assert(near(ram.p, m*g_n/0.002, 1e-3), "ram.p");
    end when;
    annotation(experiment(StopTime = 4, Tolerance = 1e-9));
  end HydraulicLift;

  model PendulumWave
    extends .PendulumWave;
  equation
    when terminal() then
      assert(nearAll(pendulum.pivot.phi, fill(release, n), 1e-4), "pendulum.pivot.phi");
      assert(nearAll(pendulum.pivot.w, zeros(n), 2e-2), "pendulum.pivot.w");
    end when;
    annotation(experiment(StopTime = 30, Tolerance = 1e-9));
  end PendulumWave;

  model NewtonsCradle
    extends .NewtonsCradle;
    Real energy[n] = {(L*pendulum[k].pivot.w)^2/2 + g_n*L*(1 - cos(pendulum[k].pivot.phi)) for k in 1:n};
  equation
    // Each impact hands on (1 + restitution)/2 of the speed.
    when terminal() then
      assert(near(energy[n]/(g_n*L*(1 - cos(release))), ((1 + restitution)/2)^(2*(n - 1)), 1e-3), "the last ball");
      assert(max(abs(pendulum[1:n - 1].pivot.phi)) < 0.003, "the others");
    end when;
    annotation(experiment(StopTime = 0.5));
  end NewtonsCradle;

  model DoublePendulum
    extends .DoublePendulum;
    Conserved total(value = energy(upper.m, upper.r_CM, upper.I, upper.r_0, upper.v_0, upper.frame_a.R.T,
      upper.frame_a.R.w) + energy(lower.m, lower.r_CM, lower.I, lower.r_0, lower.v_0, lower.frame_a.R.T,
      lower.frame_a.R.w));
    annotation(experiment(StopTime = 8, Tolerance = 1e-9));
  end DoublePendulum;

  model SpringPendulum
    extends .SpringPendulum;
    Conserved total(value = bob.v_0*bob.v_0/2 + g_n*bob.r_0[2] + c*(sqrt(bob.r_0*bob.r_0) - 1)^2/2);
    Boolean swung(start = false, fixed = true);
  equation
    swung = pre(swung) or bob.r_0[1] > 0.3;
    when terminal() then
      assert(swung, "swung");
    end when;
    annotation(experiment(StopTime = 40, Tolerance = 1e-9));
  end SpringPendulum;

  model TumblingBody
    extends .TumblingBody;
    Conserved momentum[3](value = 1000*(book.I*w)*book.frame_a.R.T, each tolerance = 1e-4),
      kinetic(value = 1000*w*book.I*w);
    Boolean flipped(start = false, fixed = true);
  equation
    flipped = pre(flipped) or w[2] < -0.99*wy;
    when terminal() then
      assert(flipped, "flipped");
    end when;
    annotation(experiment(StopTime = 12, Tolerance = 1e-9));
  end TumblingBody;

  model SpinningTop
    extends .SpinningTop;
    Conserved total(value = energy(stem.m, stem.r_CM, stem.I, stem.r_0, stem.v_0, stem.frame_a.R.T,
      stem.frame_a.R.w) + energy(disc.m, disc.r_CM, disc.I, disc.r_0, disc.v_0, disc.frame_a.R.T, disc.frame_a.R.w),
      tolerance = 1e-6);
    Conserved axial(value = disc.frame_a.R.w[2]);
  equation
    assert(noEvent(disc.frame_a.R.T[2, 2] > cos(tilt + 0.2)), "noEvent(disc.frame_a.R.T[2, 2] > cos(tilt + 0.2))");
    annotation(experiment(StopTime = 6, Tolerance = 1e-9));
  end SpinningTop;

  model SliderCrank
    extends .SliderCrank;
    Conserved total(value = energy(flywheel.m, flywheel.r_CM, flywheel.I, flywheel.r_0, flywheel.v_0,
      flywheel.frame_a.R.T, flywheel.frame_a.R.w) + energy(crank.m, crank.r_CM, crank.I, crank.r_0, crank.v_0,
      crank.frame_a.R.T, crank.frame_a.R.w) + energy(rod.m, rod.r_CM, rod.I, rod.r_0, rod.v_0, rod.frame_a.R.T,
      rod.frame_a.R.w) + m*guide.v^2/2);
  equation
    assert(near(guide.s, throw*cos(bearing.phi) + sqrt(reach^2 - (throw*sin(bearing.phi))^2)), "guide.s");
    annotation(experiment(StopTime = 4, Tolerance = 1e-9));
  end SliderCrank;

  model RobotArm
    extends .RobotArm;
    Integral work(rate = waist.tau*waist.w + shoulder.tau*shoulder.w + elbow.tau*elbow.w);
    Conserved total(value = energy(column.m, column.r_CM, column.I, column.r_0, column.v_0, column.frame_a.R.T,
      column.frame_a.R.w) + energy(upperArm.m, upperArm.r_CM, upperArm.I, upperArm.r_0, upperArm.v_0,
      upperArm.frame_a.R.T, upperArm.frame_a.R.w) + energy(forearm.m, forearm.r_CM, forearm.I, forearm.r_0, forearm.v_0,
      forearm.frame_a.R.T, forearm.frame_a.R.w) + payload*(load.v_0*load.v_0/2 + g_n*load.r_0[2]) - work.y);
    annotation(experiment(StopTime = 8, Tolerance = 1e-9));
  end RobotArm;

  model LightBulb
    extends .LightBulb;
  equation
    when time >= 0.020001 then
      assert(near(wire.i, V/0.6, 1e-3), "wire.i");
    end when;
    when terminal() then
      assert(near(V*wire.i, 6.5e-6*Modelica.Constants.sigma*(filament.T^4 - 293.15^4), 1e-3), "V*wire.i");
    end when;
    annotation(experiment(StopTime = 0.5, Tolerance = 1e-9));
  end LightBulb;

  model HeatedRod
    extends .HeatedRod;
  equation
    when terminal() then
      assert(near((T_hot - far)/80, 4/pi*exp(-a*(pi/(2*L))^2*time), 1e-4), "(T_hot - far)/80");
    end when;
    annotation(experiment(StopTime = 400, Tolerance = 1e-9));
  end HeatedRod;

  model HeatedPlate
    extends .HeatedPlate;
  equation
    when terminal() then
      assert(near(sum(T)/n^2 - T_air, torch*pi*spot^2/L^2*cooling*(1 - exp(-time/cooling)), 1e-3),
        "sum(T)/n^2 - T_air");
    end when;
    annotation(experiment(StopTime = 40, Tolerance = 1e-9));
  end HeatedPlate;

  model ThreeWays
    .ThreeWays it;
    parameter Real w = sqrt(25 - 0.375^2);
  equation
    assert(nearAll({it.newton.x, it.lagrange.x, it.paynter.spring.q},
      fill(0.2 - 0.2*exp(-0.375*time)*(cos(w*time) + 0.375/w*sin(w*time)), 3)),
      "{it.newton.x, it.lagrange.x, it.paynter.spring.q}");
    annotation(experiment(StopTime = 5, Tolerance = 1e-9));
  end ThreeWays;

  model CircuitGraph
    .CircuitGraph it;
    parameter Real w = sqrt(240 - 49);
  equation
    assert(near(it.capacitor.e, 25/3*(1 - exp(-7*time)*(cos(w*time) + 7/w*sin(w*time)))), "it.capacitor.e");
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end CircuitGraph;

  model ThreeDomains
    .ThreeDomains it;
    parameter Real w = sqrt(10 - 0.16);
  equation
    assert(nearAll({it.capacitor.q, it.spring.q, it.tank.q},
      {0.1, 0.2, 0.3}*(1 - exp(-0.4*time)*(cos(w*time) + 0.4/w*sin(w*time)))),
      "{it.capacitor.q, it.spring.q, it.tank.q}");
    annotation(experiment(StopTime = 10, Tolerance = 1e-9));
  end ThreeDomains;

  model MotorGraph
    .MotorGraph it;
    Integral work(rate = 12*it.coil.f - it.coil.f^2 - 0.4*it.load.f^2);
  equation
    assert(near(0.05*it.coil.f^2 + 0.01*it.rotor.f^2 + 0.5*it.load.f^2, 2*work.y),
      "0.05*it.coil.f^2 + 0.01*it.rotor.f^2 + 0.5*it.load.f^2");
    when terminal() then
      assert(near(it.load.f, 18/2.65, 1e-3), "it.load.f");
    end when;
    annotation(experiment(StopTime = 2.5, Tolerance = 1e-9));
  end MotorGraph;

  model PistonGraph
    .PistonGraph it;
    parameter Real w = sqrt(525 - 6.25^2);
  equation
    assert(near(it.mass.f, 0.1/1.05*(1 - exp(-6.25*time)*(cos(w*time) + 6.25/w*sin(w*time)))), "it.mass.f");
    annotation(experiment(StopTime = 1.5, Tolerance = 1e-9));
  end PistonGraph;

  model QuarterCar
    .QuarterCar it;
    Integral work(rate = it.rise*it.tyre.e - 1500*it.damper.f^2);
  equation
    assert(near(300*it.body.f^2 + 40*it.wheel.f^2 + 2e4*it.spring.q^2 + 1.8e5*it.tyre.q^2, 2*work.y, 1e-4),
      "300*it.body.f^2 + 40*it.wheel.f^2 + 2e4*it.spring.q^2 + 1.8e5*it.tyre.q^2");
    when time >= 0.625 then
      assert(near(it.roadHeight, 0.05), "it.roadHeight");
    end when;
    annotation(experiment(StopTime = 3, Tolerance = 1e-9));
  end QuarterCar;

  model TwoLinks
    .TwoLinks it;
    Conserved total(value = der(it.r1)*der(it.r1) + der(it.r2)*der(it.r2)/2 + 9.81*(2*it.r1[2] + it.r2[2]));
    annotation(experiment(StopTime = 10, Tolerance = 1e-9));
  end TwoLinks;

  model CartPole
    .CartPole it;
    Integral lost(rate = 0.02*der(it.theta)^2);
    Conserved centre(value = it.x + 0.5*it.r[1]),
      total(value = der(it.x)^2/2 + der(it.r)*der(it.r)/4 + 0.5*9.81*it.r[2] + lost.y);
    annotation(experiment(StopTime = 10, Tolerance = 1e-9));
  end CartPole;

  model BeadOnHoop
    .BeadOnHoop it;
  equation
    when terminal() then
      assert(near(cos(it.theta), 9.81/18, 1e-3), "cos(it.theta)");
    end when;
    annotation(experiment(StopTime = 20, Tolerance = 1e-9));
  end BeadOnHoop;

  model BeadOnWire
    .BeadOnWire it;
  equation
    assert(near(it.y, it.x^2), "it.y");
    assert(near(der(it.x)^2 + der(it.y)^2, 2*9.81*(1 - it.y), 1e-4), "der(it.x)^2 + der(it.y)^2");
    annotation(experiment(StopTime = 6, Tolerance = 1e-9));
  end BeadOnWire;

  model Chain
    .Chain it;
    Integral lost(rate = 0.001*der(it.theta)*der(it.theta));
    Conserved total(value = 0.05*(der(it.x)*der(it.x) + der(it.y)*der(it.y)) + 0.981*sum(it.y) + lost.y);
    annotation(experiment(StopTime = 6, Tolerance = 1e-9));
  end Chain;

  model DryFriction
    extends .DryFriction;
    parameter Real w = sqrt(c/m);
    Real swings = floor(w*time/pi);
  equation
    assert(near(x, if swings < 5 then (-1)^swings*F/c + (x0 - (2*swings + 1)*F/c)*cos(w*time) else -0.05), "x");
    assert(noEvent(time < 6.1 or time > 6.9) or near(friction, 0.05*c), "friction");
    annotation(experiment(StopTime = 7, Tolerance = 1e-9));
  end DryFriction;

  model SlidingRelay
    extends .SlidingRelay;
  equation
    assert(time < 300 or time > 1999 or near(T, T_set, 1e-7) and near(duty, G*(T_set - T_out)/P), "sliding");
    when terminal() then
      assert(near(T_set - T, cooling*(1000 - C/G*(1 - exp(-1000*G/C)))), "T_set - T");
    end when;
    annotation(experiment(StopTime = 3000, Tolerance = 1e-9));
  end SlidingRelay;

  model ShakingTable
    extends .ShakingTable;
    parameter Real w = 2*pi*f;
    Real a = growth*w*(2*cos(w*time) - w*time*sin(w*time)) "Of the table";
    discrete Real t0(start = 10, fixed = true), h0(start = 0, fixed = true), v0(start = 0, fixed = true);
  equation
    when a < -g_n and pre(t0) > 4 then
      t0 = time;
      h0 = table;
      v0 = u;
    end when;
    assert(time < 1 or time > t0 or near(gap, 0, 1e-7), "at rest");
    assert(time < t0 or time > t0 + 0.08 or near(h, h0 + v0*(time - t0) - g_n*(time - t0)^2/2, 1e-6), "in flight");
    when terminal() then
      assert(t0 > 2.5 and t0 < 2.7, "t0");
    end when;
    annotation(experiment(StopTime = 4, Tolerance = 1e-9));
  end ShakingTable;

  model ChargeSharing
    extends .ChargeSharing;
    Conserved charge(value = 1000*(C1.C*C1.v + C2.C*C2.v));
  equation
    when terminal() then
      assert(nearAll({C1.v, C2.v, 1000*energy}, {2.5, 2.5, 12.5}), "shared");
    end when;
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end ChargeSharing;

  model DogClutch
    extends .DogClutch;
    Conserved momentum(value = J1*w1 + J2*w2 - drive*time);
  equation
    assert(near(tau, if engaged then drive*J2/(J1 + J2) else 0), "tau");
    when terminal() then
      assert(nearAll({w1, w2}, {50, 30}), "{w1, w2}");
    end when;
    annotation(experiment(StopTime = 3, Tolerance = 1e-9));
  end DogClutch;

  model TautRope
    extends .TautRope;
  equation
    when terminal() then
      assert(near(energy, -m*g_n*sqrt(L^2 - x0^2)*(1 - (x0/L)^2)), "energy");
      assert(near(x^2 + y^2, L^2), "x^2 + y^2");
    end when;
    annotation(experiment(StopTime = 3, Tolerance = 1e-9));
  end TautRope;

  model IdealBuck
    extends .IdealBuck;
    Real t = mod(time, 1e-4);
  equation
    assert(near(coil.i, max(0, min((24 - V)*t, 24*duty*1e-4 - V*t))/coil.L), "coil.i");
    when terminal() then
      assert(near(coil.p.v, V), "coil.p.v");
    end when;
    annotation(experiment(StopTime = 3.95e-4, Tolerance = 1e-9));
  end IdealBuck;

  model Cyclist "Without losses, the power all goes into speed"
    extends .Cyclist(area(min = 0) = 0, rolling(min = 0) = 0, slope = 0);
  equation
    assert(near(m*(v^2 - 4)/2/power, time), "v");
    annotation(experiment(StopTime = 20, Tolerance = 1e-9));
  end Cyclist;

  model Dimmer
    extends .Dimmer;
    parameter Real w = 2*pi*f, lag = atan(w*L/R), peak = 325/sqrt(R^2 + (w*L)^2);
    Real since = max(time - delay/w, 0);
  equation
    assert(near(i, peak*(sin(delay + w*since - lag) - sin(delay - lag)*exp(-since*R/L))), "i");
    annotation(experiment(StopTime = 0.0099, Tolerance = 1e-9));
  end Dimmer;

  model RealParts
    extends .RealParts;
    parameter Real a = R/(2*L), w = sqrt(1/(L*C) - a^2);
  equation
    assert(near(v, supply*(1 - exp(-a*time)*(cos(w*time) + a/w*sin(w*time)))), "v");
    annotation(experiment(StopTime = 0.002, Tolerance = 1e-9));
  end RealParts;

  model RingDown
    extends .RingDown;
    parameter Real a = d/(2*m), w = sqrt(c/m - a^2);
  equation
    assert(near(x/0.03, exp(-a*time)*(cos(w*time) + a/w*sin(w*time))), "x");
    annotation(experiment(StopTime = 5, Tolerance = 1e-9));
  end RingDown;

  model TunedPID "While the actuator is within its limits, the errors of a step add up to Ti/Kp"
    extends .TunedPID(Kp = 1, Ti = 4, most = 5);
    Real area(start = 0, fixed = true);
  equation
    der(area) = 1 - sensor.y;
    when terminal() then
      assert(nearAll({sensor.y, area}, {1, Ti/Kp}), "{sensor.y, area}");
    end when;
    annotation(experiment(StopTime = 150, Tolerance = 1e-9));
  end TunedPID;
end GalleryTests;
