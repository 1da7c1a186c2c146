package SignalTests "Blocks without continuous states, against closed forms"
  import Modelica.Blocks.{Logical, Math, Nonlinear, Routing, Sources, Tables, Types};
  import Modelica.Constants.pi;
  import Oracle.*;

  model Waves
    Sources.RealExpression square(y = time^2);
    Sources.Constant level(k = 3);
    Sources.ContinuousClock clock(offset = 1, startTime = 0.2);
    Sources.Step step(height = 2, offset = 1, startTime = 0.5);
    Sources.Ramp ramp(height = 4, duration = 1, offset = 1, startTime = 0.5);
    Sources.Sine sine(amplitude = 2, f = 0.25, phase = 0.3, startTime = 0.5, offset = 1);
    Sources.Cosine cosine(amplitude = 2, f = 0.25, phase = 0.3, startTime = 0.5, continuous = true);
    Sources.ExpSine ring(f = 1, damping = 2, phase = 1);
  equation
    assert(near(square.y, time^2), "square.y");
    assert(near(level.y, 3), "level.y");
    assert(near(ring.y, exp(-2*time)*sin(2*pi*time + 1)), "ring.y");
    when time >= 0.1 then
      assert(nearAll({clock.y, step.y, ramp.y, sine.y, cosine.y}, {1, 1, 1, 1, 2*cos(0.3)}),
        "{clock.y, step.y, ramp.y, sine.y, cosine.y}");
    end when;
    when time >= 1 then
      assert(nearAll({clock.y, step.y, ramp.y}, {1.8, 3, 3}), "{clock.y, step.y, ramp.y}");
      assert(nearAll({sine.y, cosine.y}, {1 + 2*sin(pi/4 + 0.3), 2*cos(pi/4 + 0.3)}), "{sine.y, cosine.y}");
    end when;
    when time >= 1.8 then
      assert(near(ramp.y, 5), "ramp.y");
    end when;
    annotation(experiment(StopTime = 2, Tolerance = 1e-9));
  end Waves;

  model Trains
    Sources.Pulse pulse(amplitude = 2, width = 30, period = 1, nperiod = 2, startTime = 0.25, offset = 1);
    Sources.SawTooth saw(amplitude = 2, period = 0.5, startTime = -0.1);
    Sources.Trapezoid trapezoid(rising = 0.2, width = 0.3, falling = 0.4, period = 1.5);
    Integral area[3](rate = {pulse.y, saw.y, trapezoid.y});
  equation
    when time >= 0.1 then
      assert(nearAll({pulse.y, saw.y, trapezoid.y}, {1, 0.8, 0.5}), "{pulse.y, saw.y, trapezoid.y}");
    end when;
    when time >= 1.3 then
      assert(nearAll({pulse.y, saw.y, trapezoid.y}, {3, 1.6, 0}), "{pulse.y, saw.y, trapezoid.y}");
    end when;
    when time >= 2.3 then
      assert(nearAll({pulse.y, trapezoid.y}, {1, 0.25}), "{pulse.y, trapezoid.y}");
    end when;
    when time >= 3 then
      assert(nearAll(area.y, {4.2, 3, 1.2}), "area.y");
    end when;
    annotation(experiment(StopTime = 3.2, Tolerance = 1e-9));
  end Trains;

  model TimeTables
    Sources.TimeTable jump(table = [0, 0; 1, 2; 1, 5; 2, 3], offset = 1, startTime = 0.5);
    Sources.CombiTimeTable lines(table = [0, 0, 1; 1, 2, 1; 1, 5, 0; 2, 3, 4]);
    Sources.CombiTimeTable steps(table = [0, 1; 1, 2; 2, 1], smoothness = Types.Smoothness.ConstantSegments,
      extrapolation = Types.Extrapolation.Periodic, timeScale = 0.5);
    Integral area[3](rate = {jump.y, lines.y[1], steps.y[1]});
  equation
    when time >= 0.25 then
      assert(nearAll({jump.y, lines.y[1], lines.y[2], steps.y[1]}, {1, 0.5, 1, 1}),
        "{jump.y, lines.y[1], lines.y[2], steps.y[1]}");
    end when;
    when time >= 1.75 then
      assert(nearAll({jump.y, lines.y[1], lines.y[2], steps.y[1]}, {5.5, 3.5, 3, 2}),
        "{jump.y, lines.y[1], lines.y[2], steps.y[1]}");
    end when;
    when time >= 3 then
      assert(nearAll(area.y, {9.25, 7, 4.5}), "area.y");
    end when;
    annotation(experiment(StopTime = 3.2, Tolerance = 1e-9));
  end TimeTables;

  model LookUps
    Tables.CombiTable1Ds both(table = [0, 0, 4; 1, 2, 2; 3, 3, 0], u = time);
    Tables.CombiTable1Dv apart(table = [0, 0, 4; 1, 2, 2; 3, 3, 0], u = {time, 2*time},
      extrapolation = Types.Extrapolation.HoldLastPoint);
    Tables.CombiTable2Ds plane(table = [0, 0, 10; 0, 0, 20; 5, 15, 35], u1 = time, u2 = time^2);
    Real slope = der(plane.y);
  equation
    assert(near(plane.y, 3*time + 2*time^2), "plane.y");
    when time >= 2 then
      assert(nearAll(both.y, {2.5, 1}), "both.y");
      assert(nearAll(apart.y, {2.5, 0}), "apart.y");
      assert(near(slope, 11), "slope");
    end when;
    annotation(experiment(StopTime = 2.5, Tolerance = 1e-9));
  end LookUps;

  model Arithmetic
    Real a = 0.1 + time/2, b = cos(time);
    Math.Gain gain(k = 3, u = a);
    Math.MatrixGain mix(K = [1, 2; 3, 4; 5, 6], u = {a, b});
    Math.Feedback feedback(u1 = a, u2 = b);
    Math.Add add(k1 = 2, k2 = -3, u1 = a, u2 = b);
    Math.Add3 add3(k3 = 2, u1 = a, u2 = b, u3 = 1);
    Math.Sum total(nin = 2, k = {2, 3}, u = {a, b});
    Math.MultiSum many(nu = 2, k = {2, 3}, u = {a, b});
    Math.Product times(u1 = a, u2 = b);
    Math.Division over(u1 = a, u2 = b);
    Math.Max larger(u1 = a, u2 = b);
    Math.Min smaller(u1 = a, u2 = b);
    Math.Atan2 bearing(u1 = sin(time), u2 = b);
    Math.Abs magnitude(u = a - b), corner(u = a - b, generateEvent = true);
    Math.Sign side(u = -a);
    Math.Sqrt root(u = a^2);
    Math.Sin sine(u = a);
    Math.Cos cosine(u = a);
    Math.Tan tangent(u = a);
    Math.Asin arcSine(u = sine.y);
    Math.Acos arcCosine(u = cosine.y);
    Math.Atan arcTangent(u = tangent.y);
    Math.Tanh hyperbolic(u = a);
    Math.Exp growth(u = a);
    Math.Log natural(u = growth.y);
    Math.Log10 decimal(u = 10^a);
  equation
    assert(nearAll({gain.y, feedback.y, add.y, add3.y}, {3*a, a - b, 2*a - 3*b, a + b + 2}),
      "{gain.y, feedback.y, add.y, add3.y}");
    assert(nearAll(mix.y, {a + 2*b, 3*a + 4*b, 5*a + 6*b}), "mix.y");
    assert(nearAll({total.y, many.y, times.y, over.y}, {2*a + 3*b, 2*a + 3*b, a*b, a/b}),
      "{total.y, many.y, times.y, over.y}");
    assert(nearAll({larger.y + smaller.y, larger.y - smaller.y, corner.y}, {a + b, magnitude.y, abs(a - b)}),
      "{larger.y + smaller.y, larger.y - smaller.y, corner.y}");
    assert(nearAll({bearing.y, side.y, sine.y^2 + cosine.y^2}, {time, -1, 1}),
      "{bearing.y, side.y, sine.y^2 + cosine.y^2}");
    assert(near(hyperbolic.y, 1 - 2/(growth.y^2 + 1)), "hyperbolic.y");
    assert(nearAll({root.y, arcSine.y, arcCosine.y, arcTangent.y, natural.y, decimal.y}, fill(a, 6)),
      "{root.y, arcSine.y, arcCosine.y, arcTangent.y, natural.y, decimal.y}");
    annotation(experiment(StopTime = 1.2, Tolerance = 1e-9));
  end Arithmetic;

  model Averages
    Math.Mean mean(f = 2, u = time);
    Math.RootMeanSquare rms(f = 2, u = 3*sin(4*pi*time));
  equation
    when time >= 0.25 then
      assert(nearAll({mean.y, rms.y}, {0, 0}), "{mean.y, rms.y}");
    end when;
    when time >= 1.25 then
      assert(nearAll({mean.y, rms.y}, {0.75, 3/sqrt(2)}), "{mean.y, rms.y}");
    end when;
    annotation(experiment(StopTime = 1.4, Tolerance = 1e-9));
  end Averages;

  model Conversions
    Sources.IntegerExpression count(y = if time > 0.5 then 2 else 1);
    Sources.IntegerConstant seven(k = 7);
    Math.IntegerToReal widened(u = count.y*seven.y);
    Math.RealToInteger rounded(u = 4*time - 2);
    Math.RealToBoolean late(u = time);
    Math.BooleanToReal chosen(u = late.y, realTrue = 5, realFalse = -1);
  equation
    when time >= 0.1 then
      assert(nearAll({widened.y, rounded.y, chosen.y}, {7, -2, -1}), "{widened.y, rounded.y, chosen.y}");
    end when;
    when time >= 0.7 then
      assert(nearAll({widened.y, rounded.y, chosen.y}, {14, 1, 5}), "{widened.y, rounded.y, chosen.y}");
    end when;
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end Conversions;

  model Limits
    Real u = 2*time - 2;
    Nonlinear.Limiter limiter(uMax = 1, uMin = -0.5, u = u), strict(uMax = 1, uMin = -0.5, strict = true, u = u);
    Nonlinear.VariableLimiter moving(u = u, limit1 = time/2, limit2 = -1);
    Nonlinear.DeadZone dead(uMax = 1, uMin = -0.5, u = u);
    Nonlinear.SlewRateLimiter slew(Rising = 2, Falling = -4, u = if time > 0.5 and time < 1.5 then 10 else 0);
    Nonlinear.FixedDelay late(delayTime = 0.5, u = u);
    Nonlinear.VariableDelay later(delayMax = 1, delayTime = time/2, u = u);
  equation
    assert(nearAll({limiter.y, strict.y}, fill(max(-0.5, min(1, u)), 2)), "{limiter.y, strict.y}");
    assert(near(moving.y, max(-1, min(time/2, u))), "moving.y");
    assert(near(dead.y + limiter.y, u), "dead.y + limiter.y");
    when time >= 0.25 then
      assert(near(late.y, -2), "late.y");
    end when;
    when time >= 1.75 then
      assert(nearAll({slew.y, late.y, later.y}, {1, 0.5, -0.25}), "{slew.y, late.y, later.y}");
    end when;
    annotation(experiment(StopTime = 2, Tolerance = 1e-9));
  end Limits;

  model Gates
    Sources.BooleanStep a(startTime = 2);
    Sources.BooleanPulse b(period = 2, startTime = 1);
    Sources.BooleanConstant yes;
    Sources.BooleanExpression no(y = time < -1);
    Logical.And both(u1 = a.y, u2 = b.y);
    Logical.Or either(u1 = a.y, u2 = b.y);
    Logical.Xor differ(u1 = a.y, u2 = b.y);
    Logical.Nand notBoth(u1 = a.y, u2 = b.y);
    Logical.Nor neither(u1 = a.y, u2 = b.y);
    Logical.Not opposite(u = a.y);
    Logical.LogicalSwitch copy(u1 = yes.y, u2 = a.y, u3 = no.y);
    Logical.Switch choice(u1 = 5, u2 = b.y, u3 = 7);
    Logical.Pre before(u = a.y);
    Real table[9] = {if both.y then 1 else 0, if either.y then 1 else 0, if differ.y then 1 else 0, if notBoth.y then 1
      else 0, if neither.y then 1 else 0, if opposite.y then 1 else 0, if copy.y then 1 else 0, if before.y then 1
      else 0, choice.y};
  equation
    when time >= 0.5 then
      assert(nearAll(table, {0, 0, 0, 1, 1, 1, 0, 0, 7}), "table");
    end when;
    when time >= 1.5 then
      assert(nearAll(table, {0, 1, 1, 1, 0, 1, 0, 0, 5}), "table");
    end when;
    when time >= 2.5 then
      assert(nearAll(table, {0, 1, 1, 1, 0, 0, 1, 1, 7}), "table");
    end when;
    when time >= 3.5 then
      assert(nearAll(table, {1, 1, 0, 0, 0, 0, 1, 1, 5}), "table");
    end when;
    annotation(experiment(StopTime = 3.8, Tolerance = 1e-9));
  end Gates;

  model Comparisons
    Logical.Greater greater(u1 = time, u2 = 1 - time);
    Logical.GreaterEqual atLeast(u1 = 2, u2 = if time > 0.5 then 2 else 3);
    Logical.Less less(u1 = time, u2 = 1 - time);
    Logical.LessEqual atMost(u1 = if time > 0.5 then 3 else 2, u2 = 2);
    Logical.GreaterThreshold above(u = time, threshold = 0.5);
    Logical.GreaterEqualThreshold notBelow(u = time, threshold = 0.5);
    Logical.LessThreshold below(u = time, threshold = 0.5);
    Logical.LessEqualThreshold notAbove(u = time, threshold = 0.5);
  equation
    when time >= 0.4 then
      assert(less.y and atMost.y and below.y and notAbove.y, "less.y and atMost.y and below.y and notAbove.y");
      assert(not (greater.y or atLeast.y or above.y or notBelow.y),
        "not (greater.y or atLeast.y or above.y or notBelow.y)");
    end when;
    when time >= 0.6 then
      assert(greater.y and atLeast.y and above.y and notBelow.y, "greater.y and atLeast.y and above.y and notBelow.y");
      assert(not (less.y or atMost.y or below.y or notAbove.y), "not (less.y or atMost.y or below.y or notAbove.y)");
    end when;
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end Comparisons;

  model Memory
    Real triangle = 1 - abs(time - 1);
    Logical.Hysteresis latch(uLow = 0.2, uHigh = 0.6, u = triangle);
    Logical.OnOffController heater(bandwidth = 0.4, reference = 0.4, u = triangle);
    Sources.BooleanTable flips(table = {0.3, 0.7, 1.1});
    Sources.SampleTrigger tick(period = 0.5, startTime = 0.1);
    Logical.Timer timer(u = flips.y);
    Logical.Edge up(u = flips.y);
    Logical.FallingEdge down(u = flips.y);
    discrete Real lastUp(start = 0, fixed = true), lastDown(start = 0, fixed = true), lastTick(start = 0, fixed = true);
  equation
    when up.y then
      lastUp = time;
    end when;
    when down.y then
      lastDown = time;
    end when;
    when tick.y then
      lastTick = time;
    end when;
    when time >= 0.5 then
      assert(heater.y and not latch.y, "heater.y and not latch.y");
      assert(near(timer.y, 0.2), "timer.y");
    end when;
    when time >= 0.9 then
      assert(latch.y and not heater.y, "latch.y and not heater.y");
      assert(near(timer.y, 0), "timer.y");
    end when;
    when time >= 1.7 then
      assert(latch.y and not heater.y, "latch.y and not heater.y");
    end when;
    when time >= 1.9 then
      assert(heater.y and not latch.y, "heater.y and not latch.y");
      assert(nearAll({timer.y, lastUp, lastDown, lastTick}, {0.8, 1.1, 0.7, 1.6}),
        "{timer.y, lastUp, lastDown, lastTick}");
    end when;
    annotation(experiment(StopTime = 2, Tolerance = 1e-9));
  end Memory;

  model Vectors
    Routing.Replicator twice(nout = 2, u = time);
    Routing.Multiplex2 two(n1 = 2, u1 = twice.y, u2 = {3});
    Routing.DeMultiplex3 three(u = two.y);
    Routing.Multiplex3 turned(u1 = three.y3, u2 = 2*three.y2, u3 = three.y1);
    Routing.DeMultiplex2 split(n2 = 2, u = turned.y);
    Routing.RealPassThrough same(u = split.y1[1]);
  equation
    assert(nearAll(split.y2, {2*time, time}), "split.y2");
    assert(near(same.y, 3), "same.y");
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end Vectors;
end SignalTests;
