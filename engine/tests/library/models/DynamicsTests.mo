package DynamicsTests "Continuous, sampled and clocked blocks, against their step responses"
  import Modelica.Blocks.{Continuous, Discrete};
  import Modelica.Blocks.Types.{Init, SimpleController};
  import Modelica.Clocked.ClockSignals.Clocks;
  import Modelica.Clocked.RealSignals;
  import Oracle.*;

  model Integrals
    Continuous.Integrator plain(k = 2, y_start = 1, u = time);
    Continuous.Integrator reset(use_reset = true, use_set = true, u = 1);
    Continuous.LimIntegrator limited(outMax = 0.5, u = if time < 1 then 1 else -1);
    Modelica.Blocks.Sources.BooleanStep button(startTime = 1);
    Modelica.Blocks.Sources.Constant preset(k = 5);
    Continuous.Der rate(u = plain.y);
  equation
    connect(button.y, reset.reset);
    connect(preset.y, reset.set);
    assert(near(plain.y, 1 + time^2), "plain.y");
    assert(near(rate.y, 2*time), "rate.y");
    when time >= 0.8 then
      assert(nearAll({reset.y, limited.y}, {0.8, 0.5}), "{reset.y, limited.y}");
    end when;
    when time >= 1.25 then
      assert(nearAll({reset.y, limited.y}, {5.25, 0.25}), "{reset.y, limited.y}");
    end when;
    when time >= 2.5 then
      assert(near(limited.y, -0.5), "limited.y");
    end when;
    annotation(experiment(StopTime = 3, Tolerance = 1e-9));
  end Integrals;

  model StepResponses
    constant Init rest = Init.InitialState;
    Continuous.FirstOrder lag(k = 2, T = 0.5, initType = rest, u = 1);
    Continuous.Derivative washout(k = 2, T = 0.5, initType = rest, u = 1);
    Continuous.SecondOrder swing(k = 2, w = 5, D = 0.6, initType = rest, u = 1);
    Continuous.PI twoTerms(k = 2, T = 0.5, initType = rest, u = 1);
    Continuous.PID threeTerms(k = 2, Ti = 0.5, Td = 1, Nd = 4, u = 1);
    Continuous.TransferFunction ratio(b = {2, 0, 50}, a = {1, 6, 25}, initType = rest, u = {1}*{1});
    Continuous.StateSpace matrices(A = [0, 1; -25, -6], B = [0; 50], C = [1, 0], D = [3], initType = rest, u = {1});
  equation
    assert(near(lag.y, 2 - 2*exp(-2*time)), "lag.y");
    assert(near(washout.y, 4*exp(-2*time)), "washout.y");
    assert(near(swing.y, 2 - 2*exp(-3*time)*(cos(4*time) + 0.75*sin(4*time))), "swing.y");
    assert(near(twoTerms.y, 2 + 4*time), "twoTerms.y");
    assert(near(threeTerms.y, 2 + 4*time + 8*exp(-4*time)), "threeTerms.y");
    assert(near(ratio.y, 2 - 3*exp(-3*time)*sin(4*time)), "ratio.y");
    assert(near(matrices.y[1], swing.y + 3), "matrices.y[1]");
    annotation(experiment(StopTime = 2, Tolerance = 1e-9));
  end StepResponses;

  model Starts
    Continuous.FirstOrder lag(k = 2, T = 1, initType = Init.SteadyState, u = 3);
    Continuous.SecondOrder swing(k = 2, w = 5, D = 0.1, initType = Init.SteadyState, u = 3);
    Continuous.TransferFunction ratio(b = {1, 8}, a = {1, 1, 4}, initType = Init.SteadyState, u = 3);
    Continuous.Derivative washout(T = 1, initType = Init.InitialOutput, y_start = 2, u = 3);
    Continuous.PI twoTerms(k = 2, T = 1, initType = Init.InitialOutput, y_start = 5, u = 1);
    Continuous.PID threeTerms(k = 2, Ti = 1, Td = 1, initType = Init.InitialOutput, y_start = 5, u = 1);
    Continuous.LimPID limited(k = 2, Ti = 1, yMax = 100, initType = Init.InitialOutput, y_start = 5, u_s = 3, u_m = 2);
  equation
    assert(nearAll({lag.y, swing.y, ratio.y}, {6, 6, 6}), "{lag.y, swing.y, ratio.y}");
    assert(near(washout.y, 2*exp(-time)), "washout.y");
    assert(nearAll({twoTerms.y, threeTerms.y, limited.y}, fill(5 + 2*time, 3)),
      "{twoTerms.y, threeTerms.y, limited.y}");
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end Starts;

  model LimitedControl
    Continuous.LimPID weighted(k = 2, Ti = 0.5, Td = 1, Nd = 4, wp = 0.5, wd = 0.25, yMax = 100, u_s = 1, u_m = 0);
    Continuous.LimPID forward(controllerType = SimpleController.P, k = 2, yMax = 3, withFeedForward = true, kFF = 2,
      u_s = time, u_m = 0);
    Modelica.Blocks.Sources.Constant bias(k = 0.5);
    Continuous.LimPID wound(controllerType = SimpleController.PI, k = 2, Ti = 0.1, Ni = 0.5, yMax = 1,
      u_s = if time < 2 then 1 else 0.25, u_m = 0);
  equation
    connect(bias.y, forward.u_ff);
    assert(near(weighted.y, 1 + 4*time + 2*exp(-4*time)), "weighted.y");
    assert(near(forward.y, min(3, 1 + 2*time)), "forward.y");
    // Anti-windup leaves the integral at 0, so the output drops to the proportional term at once.
    when time >= 2.05 then
      assert(near(wound.y, 0.5 + 5*0.05), "wound.y");
    end when;
    annotation(experiment(StopTime = 2.2, Tolerance = 1e-9));
  end LimitedControl;

  model Sampled
    Discrete.Sampler sampler(samplePeriod = 0.5, u = 1 + time);
    Discrete.ZeroOrderHold holder(samplePeriod = 0.5, u = 1 + time);
    Discrete.UnitDelay late(samplePeriod = 0.5, startTime = 0.5, y_start = 7, u = sampler.y);
    Discrete.TransferFunction decay(samplePeriod = 0.5, b = {2, 0}, a = {2, -1}, u = 1);
    Discrete.TriggeredSampler once(y_start = 7, u = 1 + time, trigger = time > 0.6);
  equation
    when time >= 0.25 then
      assert(nearAll({sampler.y, holder.y, late.y, decay.y, once.y}, {1, 1, 7, 1, 7}),
        "{sampler.y, holder.y, late.y, decay.y, once.y}");
    end when;
    when time >= 1.25 then
      assert(nearAll({sampler.y, holder.y, late.y, decay.y, once.y}, {2, 2, 1.5, 1.75, 1.6}),
        "{sampler.y, holder.y, late.y, decay.y, once.y}");
    end when;
    annotation(experiment(StopTime = 1.4, Tolerance = 1e-9));
  end Sampled;

  model ClockedControl
    Clocks.PeriodicRealClock clock(period = 0.25);
    RealSignals.Sampler.SampleClocked sampler(u = 1 + time);
    RealSignals.NonPeriodic.PI timed(k = 2, T = 0.5);
    RealSignals.Periodic.PI counted(kd = 2, Td = 2);
    RealSignals.NonPeriodic.UnitDelay late(y_start = 7);
    RealSignals.Sampler.Hold held[3];
  equation
    connect(clock.y, sampler.clock);
    connect(sampler.y, timed.u);
    connect(sampler.y, counted.u);
    connect(sampler.y, late.u);
    connect(timed.y, held[1].u);
    connect(counted.y, held[2].u);
    connect(late.y, held[3].u);
    when time >= 0.1 then
      assert(nearAll(held.y, {3, 3, 7}), "held.y");
    end when;
    when time >= 0.6 then
      assert(nearAll(held.y, {6.75, 6.75, 1.25}), "held.y");
    end when;
    annotation(experiment(StopTime = 0.7, Tolerance = 1e-9));
  end ClockedControl;

  model Rates
    Clocks.PeriodicExactClock clock(factor = 100);
    RealSignals.Sampler.Sample sampler(u = time);
    RealSignals.Sampler.AssignClock assigned;
    RealSignals.Sampler.SubSample slow(inferFactor = false, factor = 3);
    RealSignals.Sampler.SuperSample fast(inferFactor = false, factor = 2);
    RealSignals.Sampler.Hold held[2];
  equation
    connect(sampler.y, assigned.u);
    connect(clock.y, assigned.clock);
    connect(assigned.y, slow.u);
    connect(slow.y, fast.u);
    connect(assigned.y, held[1].u);
    connect(fast.y, held[2].u);
    when time >= 0.55 then
      assert(nearAll(held.y, {0.5, 0.3}), "held.y");
    end when;
    annotation(experiment(StopTime = 0.7, Tolerance = 1e-9));
  end Rates;
end DynamicsTests;
