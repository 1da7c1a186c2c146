package ProcessingTests "Filters, statistics, noise and logic, against closed forms"
  import Modelica.Blocks.*;
  import Modelica.Blocks.Types.{AnalogFilter, FilterType, Init};
  import Modelica.Constants.pi;
  import Oracle.*;

  model LateStarts
    Sources.Trapezoid square(period = 1, startTime = 0.2);
    Discrete.Sampler sampler(samplePeriod = 0.1, startTime = 0.5, u = 3 + time);
    Discrete.ZeroOrderHold held(samplePeriod = 0.1, startTime = 0.5, u = 3 + time);
    Discrete.FirstOrderHold lines(samplePeriod = 0.1, u = 3 + time);
    Sources.BooleanPulse early(period = 1, width = 60, startTime = -0.2);
  equation
    when time >= 0.15 then
      assert(nearAll({square.y, sampler.y, held.y}, {0, 0, 0}), "{square.y, sampler.y, held.y}");
      assert(early.y, "early.y");
    end when;
    when time >= 0.55 then
      assert(nearAll({square.y, sampler.y, held.y, lines.y}, {1, 3.5, 3.5, 3.45}),
        "{square.y, sampler.y, held.y, lines.y}");
      assert(not early.y, "not early.y");
    end when;
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end LateStarts;

  model Gain "The gain of a filter at one frequency, once it has settled"
    parameter Real f;
    Continuous.Filter filter[2](u = {sin(2*pi*f*time), cos(2*pi*f*time)}, each f_min = 4, each f_cut = 9);
    Real y = sqrt(filter.y*filter.y);
  end Gain;

  model FilterEdges
    Gain lags(f = 9, filter(each order = 3));
    Gain bessel(f = 9, filter(each analogFilter = AnalogFilter.Bessel, each order = 5));
    Gain flat(f = 4.5, filter(each analogFilter = AnalogFilter.Butterworth, each filterType = FilterType.HighPass,
      each order = 3));
    Gain ripple(f = 13.5, filter(each analogFilter = AnalogFilter.ChebyshevI, each order = 3, each A_ripple = 1,
      each normalized = false));
  equation
    when time >= 1.9 then
      assert(nearAll({lags.y, bessel.y, flat.y}, {10^(-0.15), 10^(-0.15), 1/sqrt(65)}), "{lags.y, bessel.y, flat.y}");
      assert(near(ripple.y, 1/sqrt(1 + (10^0.1 - 1)*(4*1.5^3 - 3*1.5)^2)), "ripple.y");
    end when;
    annotation(experiment(StopTime = 2, Tolerance = 1e-8));
  end FilterEdges;

  model FilterBands "The full library fails this; docs/library.md says why"
    Gain pass[3](f = {4, 6, 9}, each filter(each filterType = FilterType.BandPass));
    Gain stop[3](f = {4, 6, 9}, each filter(each analogFilter = AnalogFilter.Butterworth,
      each filterType = FilterType.BandStop));
  equation
    when time >= 1.9 then
      assert(nearAll(pass.y, {10^(-0.15), 1, 10^(-0.15)}), "pass.y");
      assert(nearAll(stop.y, {sqrt(0.5), 0, sqrt(0.5)}), "stop.y");
    end when;
    annotation(experiment(StopTime = 2, Tolerance = 1e-8));
  end FilterBands;

  model StepResponses
    Continuous.CriticalDamping lags(f = 1/(2*pi), normalized = false, initType = Init.InitialState, u = 1);
    Continuous.LowpassButterworth third(n = 3, f = 1/(2*pi), initType = Init.InitialState, u = 1);
    Nonlinear.PadeDelay late(delayTime = 2, balance = true, u = time);
    Continuous.StateSpace resting(A = [-1, 0; 0, -2], initType = Init.InitialOutput, y_start = {1.5}, u = {1});
  equation
    assert(near(lags.y, 1 - (1 + time)*exp(-time)), "lags.y");
    assert(near(third.y, 1 - exp(-time) - 2/sqrt(3)*exp(-time/2)*sin(sqrt(3)/2*time)), "third.y");
    assert(near(late.y, time - 2 + 2*exp(-time)), "late.y");
    assert(nearAll(resting.x, {1, 0.5}), "resting.x");
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end StepResponses;

  model Statistics
    Real wave = 3*cos(2*pi*time - 0.4) + 4*sin(6*pi*time);
    Math.Harmonic first(f = 1, k = 1, u = wave);
    Math.TotalHarmonicDistortion distortion(f = 1, u = wave);
    Math.RectifiedMean rectified(f = 1, u = sin(2*pi*time));
    Math.ContinuousMean mean(u = time);
    Math.StandardDeviation spread(u = time);
    Math.SignalExtrema extrema(Ts = 0.05, u = sin(2*pi*time));
  equation
    when time >= 1.2 then
      assert(nearAll({first.y_rms, first.y_arg, distortion.y, rectified.y}, {3/sqrt(2), 0.4, 4/3, 2/pi}),
        "{first.y_rms, first.y_arg, distortion.y, rectified");
      assert(nearAll({mean.y, spread.y, extrema.y_min, extrema.t_min}, {0.6, 1.2/sqrt(12), -1, 0.75}),
        "{mean.y, spread.y, extrema.y_min, extrema.t_min}");
    end when;
    annotation(experiment(StopTime = 1.25, Tolerance = 1e-9));
  end Statistics;

  model NoiseMoments
    inner Noise.GlobalSeed globalSeed;
    Noise.UniformNoise even(samplePeriod = 1e-3, y_min = 1, y_max = 3);
    Noise.NormalNoise bell(samplePeriod = 1e-3, sigma = 0.5);
    Noise.TruncatedNormalNoise half(samplePeriod = 1e-3, y_min = 0, y_max = 9, mu = 0, sigma = 1);
    Noise.BandLimitedWhiteNoise white(samplePeriod = 1e-3, noisePower = 1e-3);
    Integral means[5](rate = {even.y, bell.y, 4*bell.y^2, half.y, white.y^2/2});
  equation
    assert(even.y >= 1 and even.y <= 3 and half.y >= 0, "even.y >= 1");
    // The bound is three standard errors of the widest of these means.
    when time >= 1 then
      assert(nearAll(means.y - {2, 0, 1, sqrt(2/pi), 0.5}, zeros(5), 3*sqrt(2/1000)),
        "means.y - {2, 0, 1, sqrt(2/pi), 0.5}");
    end when;
    annotation(experiment(StopTime = 1.001, Tolerance = 1e-6));
  end NoiseMoments;

  model Logic
    Boolean on = time > 0.2 and time < 0.6;
    MathBoolean.Xor one(nu = 3, u = {on, time > 0.4, false});
    MathBoolean.OnDelay slow(delayTime = 0.2, u = on);
    Logical.LogicalDelay delayed(delayTime = 0.2, u = on);
    Logical.RSFlipFlop latch(S = on, R = time > 0.8);
    Logical.TriggeredTrapezoid ramp(rising = 0.8, falling = 0.4, u = on);
    Logical.ZeroCrossing crossing(u = cos(10*time), enable = true);
    MathInteger.TriggeredAdd counter(u = 2, trigger = crossing.y);
    Math.MultiSwitch choice(nu = 2, u = {on, time < 0.8}, expr = {1, 2}, y_default = 3);
  equation
    when time >= 0.3 then
      assert(one.y and not slow.y and delayed.y1 and not delayed.y2 and latch.Q, "one.y");
    end when;
    when time >= 0.5 then
      assert(not one.y and slow.y and delayed.y2, "not one.y");
      assert(nearAll({ramp.y, choice.y}, {0.375, 1}), "{ramp.y, choice.y}");
    end when;
    when time >= 0.7 then
      assert(latch.Q and not slow.y and delayed.y1, "latch.Q");
      assert(nearAll({ramp.y, choice.y}, {0.25, 2}), "{ramp.y, choice.y}");
    end when;
    when time >= 0.9 then
      assert(latch.QI and not delayed.y1 and counter.y == 6 and choice.y > 2.5, "latch.QI");
    end when;
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end Logic;

  model Paths
    Sources.KinematicPTP2 move(q_begin = {0, 0}, q_end = {3, -1}, qd_max = {2}, qdd_max = {4});
    Sources.SineVariableFrequencyAndAmplitude chirp(amplitude = 2, f = time, phi(fixed = true));
    Sources.LogFrequencySweep sweep(wMin = 1, wMax = 100, duration = 2);
    Math.UnitConversions.To_degF fahrenheit(u = 373.15);
    Math.UnitConversions.From_rpm speed(u = 60);
  equation
    assert(nearAll({chirp.y, fahrenheit.y/212, speed.y}, {2*sin(pi*time^2), 1, 2*pi}),
      "{chirp.y, fahrenheit.y/212, speed.y}");
    when time >= 1 then
      assert(nearAll({move.q[1], move.q[2], move.qd[1], move.endTime, sweep.y}, {1.5, -0.5, 2, 2, 10}),
        "{move.q[1], move.q[2], move.qd[1], move.endTime, s");
    end when;
    when time >= 2.1 then
      assert(nearAll(move.q, {3, -1}), "move.q");
    end when;
    annotation(experiment(StopTime = 2.2, Tolerance = 1e-9));
  end Paths;
end ProcessingTests;
