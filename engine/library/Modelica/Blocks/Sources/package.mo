within Modelica.Blocks;
package Sources "Signals that depend only on time"
  extends Modelica.Icons.SourcesPackage;

  block RealExpression "Any Real expression as a signal"
    RealOutput y = 0.0 "The expression" annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
    annotation(Icon(graphics = {
      Rectangle(extent = {{-100, -40}, {100, 40}}, lineColor = {52, 64, 140}, fillColor = {243, 245, 253},
        fillPattern = FillPattern.Solid, radius = 18),
      Text(extent = {{-92, -22}, {92, 22}}, textString = "%y", textColor = {52, 64, 140}),
      Text(extent = {{-150, 48}, {150, 84}}, textString = "%name", textColor = {45, 55, 72})}));
  end RealExpression;

  block IntegerExpression "Any Integer expression as a signal"
    IntegerOutput y = 0 "The expression" annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
    annotation(Icon(graphics = {
      Rectangle(extent = {{-100, -40}, {100, 40}}, lineColor = {224, 128, 24}, fillColor = {243, 245, 253},
        fillPattern = FillPattern.Solid, radius = 18),
      Text(extent = {{-92, -22}, {92, 22}}, textString = "%y", textColor = {52, 64, 140}),
      Text(extent = {{-150, 48}, {150, 84}}, textString = "%name", textColor = {45, 55, 72})}));
  end IntegerExpression;

  block BooleanExpression "Any Boolean expression as a signal"
    BooleanOutput y = false "The expression" annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
    annotation(Icon(graphics = {
      Rectangle(extent = {{-100, -40}, {100, 40}}, lineColor = {186, 60, 160}, fillColor = {243, 245, 253},
        fillPattern = FillPattern.Solid, radius = 18),
      Text(extent = {{-92, -22}, {92, 22}}, textString = "%y", textColor = {52, 64, 140}),
      Text(extent = {{-150, 48}, {150, 84}}, textString = "%name", textColor = {45, 55, 72})}));
  end BooleanExpression;

  block ContinuousClock "The time since a start"
    extends Interfaces.SignalSource;
  equation
    y = offset + (if time >= startTime then time - startTime else 0);
    annotation(Icon(graphics = {
      Ellipse(extent = {{-66, -66}, {66, 66}}, lineColor = {52, 64, 140}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid),
      Line(points = {{0, 50}, {0, 0}, {34, -20}}, color = {52, 64, 140}, thickness = 0.5)}));
  end ContinuousClock;

  block Constant "A constant"
    extends Interfaces.SO;
    parameter Real k(start = 1) "Its value";
  equation
    y = k;
    annotation(Icon(graphics = {
      Line(points = {{-76, 76}, {-76, -64}, {80, -64}}, color = {150, 158, 170}),
      Line(points = {{-76, 20}, {76, 20}}, color = {52, 64, 140}, thickness = 0.5),
      Text(extent = {{-150, -136}, {150, -108}}, textString = "k=%k", textColor = {96, 108, 126})}));
  end Constant;

  block Step "One jump"
    extends Interfaces.SignalSource;
    parameter Real height = 1 "Size of the change";
  equation
    y = if time >= startTime then offset + height else offset;
    annotation(Icon(graphics = {
      Line(points = {{-76, 76}, {-76, -64}, {80, -64}}, color = {150, 158, 170}),
      Line(points = {{-76, -44}, {-15, -44}, {-15, 50}, {76, 50}}, color = {52, 64, 140}, thickness = 0.5),
      Text(extent = {{-150, -136}, {150, -108}}, textString = "at %startTime", textColor = {96, 108, 126})}));
  end Step;

  block Ramp "A straight rise from one level to another"
    extends Interfaces.SignalSource;
    parameter Real height = 1 "Size of the change";
    parameter SI.Time duration(min = 0, start = 2) "Time that the rise takes";
  equation
    y = offset + height*(if time >= startTime + duration then 1
      elseif time >= startTime then (time - startTime)/duration else 0);
    annotation(Icon(graphics = {
      Line(points = {{-76, 76}, {-76, -64}, {80, -64}}, color = {150, 158, 170}),
      Line(points = {{-76, -44}, {-40, -44}, {30, 50}, {76, 50}}, color = {52, 64, 140}, thickness = 0.5)}));
  end Ramp;

  block Sine "A sine wave"
    extends Interfaces.SignalSource;
    parameter Real amplitude = 1 "Peak value";
    parameter SI.Frequency f(start = 1) "Frequency";
    parameter SI.Angle phase = 0 "Phase at the start time";
    parameter Boolean continuous = false "Whether it waits at its first value rather than at the offset";
  equation
    y = offset + amplitude*(if time >= startTime then sin(phase + 2*pi*f*(time - startTime))
      elseif continuous then sin(phase) else 0);
    annotation(Icon(graphics = {
      Line(points = {{-76, 0}, {80, 0}}, color = {150, 158, 170}),
      Line(points = {{-76, 0}, {-63, 31}, {-51, 54}, {-38, 62}, {-25, 54}, {-13, 31}, {0, 0}, {13, -31}, {25, -54},
        {38, -62}, {51, -54}, {63, -31}, {76, 0}}, color = {52, 64, 140}, thickness = 0.5, smooth = Smooth.Bezier),
      Text(extent = {{-150, -136}, {150, -108}}, textString = "f=%f", textColor = {96, 108, 126})}));
  end Sine;

  block Cosine "A cosine wave"
    extends Interfaces.SignalSource;
    parameter Real amplitude = 1 "Peak value";
    parameter SI.Frequency f(start = 1) "Frequency";
    parameter SI.Angle phase = 0 "Phase at the start time";
    parameter Boolean continuous = false "Whether it waits at its first value rather than at the offset";
  equation
    y = offset + amplitude*(if time >= startTime then cos(phase + 2*pi*f*(time - startTime))
      elseif continuous then cos(phase) else 0);
    annotation(Icon(graphics = {
      Line(points = {{-76, 0}, {80, 0}}, color = {150, 158, 170}),
      Line(points = {{-76, 62}, {-63, 54}, {-51, 31}, {-38, 0}, {-25, -31}, {-13, -54}, {0, -62}, {13, -54}, {25, -31},
        {38, 0}, {51, 31}, {63, 54}, {76, 62}}, color = {52, 64, 140}, thickness = 0.5, smooth = Smooth.Bezier),
      Text(extent = {{-150, -136}, {150, -108}}, textString = "f=%f", textColor = {96, 108, 126})}));
  end Cosine;

  block ExpSine "A sine wave that dies away"
    extends Interfaces.SignalSource;
    parameter Real amplitude = 1 "Peak value";
    parameter SI.Frequency f(start = 2) "Frequency";
    parameter SI.Angle phase = 0 "Phase at the start time";
    parameter SI.Damping damping(start = 1) "Rate of decay";
  protected
    SI.Time age = time - startTime;
  equation
    y = offset + (if time >= startTime then amplitude*sin(phase + 2*pi*f*age)*exp(-damping*age) else 0);
    annotation(Icon(graphics = {
      Line(points = {{-76, 0}, {80, 0}}, color = {150, 158, 170}),
      Line(points = {{-76, 0}, {-63, 93}, {-51, 0}, {-38, -67}, {-25, 0}, {-13, 48}, {0, 0}, {13, -34}, {25, 0},
        {38, 25}, {51, 0}, {63, -18}, {76, 0}}, color = {52, 64, 140}, thickness = 0.5, smooth = Smooth.Bezier)}));
  end ExpSine;

  block Pulse "A rectangular wave"
    extends Train;
    parameter Real width(min = 0, max = 100) = 50 "Share of the period for which it is on, in per cent";
  equation
    form = if width >= 100 or time < begin + period*width/100 then 1 else 0;
    annotation(Icon(graphics = {
      Line(points = {{-76, 76}, {-76, -64}, {80, -64}}, color = {150, 158, 170}),
      Line(points = {{-76, -44}, {-50, -44}, {-50, 50}, {-15, 50}, {-15, -44}, {20, -44}, {20, 50}, {55, 50}, {55, -44},
        {76, -44}}, color = {52, 64, 140}, thickness = 0.5),
      Text(extent = {{-150, -136}, {150, -108}}, textString = "period=%period", textColor = {96, 108, 126})}));
  end Pulse;

  block SawTooth "A wave that rises steadily and drops at once"
    extends Train;
  equation
    form = (time - begin)/period;
    annotation(Icon(graphics = {
      Line(points = {{-76, 76}, {-76, -64}, {80, -64}}, color = {150, 158, 170}),
      Line(points = {{-76, -44}, {-5, 50}, {-5, -44}, {66, 50}, {66, -44}}, color = {52, 64, 140}, thickness = 0.5)}));
  end SawTooth;

  block Trapezoid "A wave that rises, stays, falls and rests"
    extends Train;
    parameter SI.Time rising(min = 0) = 0 "Time to rise";
    parameter SI.Time width(min = 0) = 0.5 "Time at the top";
    parameter SI.Time falling(min = 0) = 0 "Time to fall";
  equation
    form = if time >= begin + rising + width + falling then 0
      elseif time >= begin + rising + width then 1 - (time - begin - rising - width)/falling
      elseif time >= begin + rising then 1 elseif time >= begin then (time - begin)/rising else 0;
    annotation(Icon(graphics = {
      Line(points = {{-76, 76}, {-76, -64}, {80, -64}}, color = {150, 158, 170}),
      Line(points = {{-76, -44}, {-55, -44}, {-25, 50}, {20, 50}, {50, -44}, {76, -44}}, color = {52, 64, 140},
        thickness = 0.5)}));
  end Trapezoid;

  block TimeTable "Straight lines through points in time; a repeated time makes a jump"
    extends Interfaces.SignalSource;
    parameter Real table[:, 2] = fill(0.0, 0, 2) "Rows of time and value";
    parameter SI.Time timeScale(min = Modelica.Constants.eps) = 1 "Seconds per unit of the first column";
    parameter SI.Time shiftTime = startTime "When the table's time is zero";
  protected
    parameter Integer n = size(table, 1);
    function lastReached "The last row whose time has come, or else the first"
      input Real times[:];
      input Real now;
      output Integer row = 1;
    protected
      Integer beyond = size(times, 1) + 1;
      Integer middle;
    algorithm
      while beyond - row > 1 loop
        middle := div(row + beyond, 2);
        if now >= times[middle] then
          row := middle;
        else
          beyond := middle;
        end if;
      end while;
    end lastReached;
    parameter SI.Time knots[n] = {shiftTime + timeScale*table[k, 1] for k in 1:n};
    Integer row(start = 1, fixed = true) "The last row that has been reached";
    Integer next = min(pre(row) + 1, n);
    Integer first = min(row, max(n - 1, 1)) "Of the two that give the slope; the last row keeps the slope before it";
    Integer second = min(row + 1, n);
  initial equation
    assert(min(knots[min(k + 1, n)] - knots[k] for k in 1:n) >= 0, "the times of the table must not decrease");
  equation
    // Only the two nearest times are watched, so that a step costs the same in a table of any length.
    row = if next > pre(row) and time >= knots[next] then (if noEvent(time < knots[min(next + 1, n)]) then next
      else max(next, lastReached(knots, time))) elseif pre(row) > 1 and time < knots[pre(row)] then
      lastReached(knots, time) else pre(row);
    y = offset + (if time >= startTime then table[row, 2] + (if knots[second] > knots[first] then (table[second, 2]
      - table[first, 2])/(knots[second] - knots[first]) else 0)*(time - knots[row]) else 0);
    annotation(Icon(graphics = {
      Line(points = {{-76, 76}, {-76, -64}, {80, -64}}, color = {150, 158, 170}),
      Line(points = {{-76, -44}, {-40, 30}, {0, 10}, {0, 60}, {76, -20}}, color = {52, 64, 140}, thickness = 0.5),
      Ellipse(extent = {{-47, 23}, {-33, 37}}, lineColor = {52, 64, 140}, fillColor = {52, 64, 140},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{-7, 3}, {7, 17}}, lineColor = {52, 64, 140}, fillColor = {52, 64, 140},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{-7, 53}, {7, 67}}, lineColor = {52, 64, 140}, fillColor = {52, 64, 140},
        fillPattern = FillPattern.Solid)}));
  end TimeTable;

  block CombiTimeTable "Several signals interpolated in time, from a matrix or a file"
    extends Interfaces.MO(final nout = max(size(columns, 1), size(offset, 1)));
    extends Tables.Internal.Columns;
    parameter Real offset[:] = {0} "Added to each output, or one value for all";
    parameter SI.Time startTime = 0 "When the signal begins";
    parameter SI.Time timeScale(min = Modelica.Constants.eps) = 1 "Seconds per unit of the first column";
    parameter SI.Time shiftTime = startTime "When the table's time is zero";
    parameter Types.TimeEvents timeEvents = Types.TimeEvents.Always "At which rows the solver stops";
  protected
    Tables.Internal.Timetable data = Tables.Internal.Timetable(if tableOnFile then fileName else
      "NoName", if tableOnFile then tableName else
      "NoName", table, startTime/timeScale, columns, smoothness, extrapolation, shiftTime/timeScale,
      if smoothness == Types.Smoothness.ConstantSegments then Types.TimeEvents.Always
      elseif smoothness == Types.Smoothness.LinearSegments then timeEvents else Types.TimeEvents.NoTimeEvents,
      delimiter, nHeaderLines);
    discrete Real next(start = 0, fixed = true) "The coming corner, in the table's unit of time";
    Real now = time/timeScale;
  equation
    when {initial(), now >= pre(next)} then
      next = Tables.Internal.nextCorner(data, now);
    end when;
    for k in 1:nout loop
      y[k] = offset[min(k, size(offset, 1))] + Tables.Internal.atTime(data, k, now, next, pre(next));
    end for;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-60, -60}, {60, 60}}, lineColor = {52, 64, 140}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid),
      Rectangle(extent = {{-60, 30}, {60, 60}}, lineColor = {52, 64, 140}, fillColor = {224, 237, 253},
        fillPattern = FillPattern.Solid),
      Line(points = {{-60, 0}, {60, 0}}, color = {52, 64, 140}),
      Line(points = {{-60, -30}, {60, -30}}, color = {52, 64, 140}),
      Line(points = {{-15, 60}, {-15, -60}}, color = {52, 64, 140}),
      Text(extent = {{-58, 32}, {-17, 58}}, textString = "t", textColor = {52, 64, 140})}));
  end CombiTimeTable;

  block BooleanConstant "Always true or always false"
    extends Interfaces.partialBooleanSource;
    parameter Boolean k = true "Its value";
  equation
    y = k;
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = DynamicSelect("%k", String(y)),
        textColor = {186, 60, 160})}));
  end BooleanConstant;

  block BooleanStep "A Boolean that flips once"
    extends Interfaces.partialBooleanSource;
    parameter SI.Time startTime = 0 "When it flips";
    parameter Boolean startValue = false "Value at first";
  equation
    y = (time >= startTime) <> startValue;
    annotation(Icon(graphics = {
      Line(points = {{-76, 76}, {-76, -64}, {80, -64}}, color = {150, 158, 170}),
      Line(points = {{-76, -44}, {-15, -44}, {-15, 50}, {76, 50}}, color = {186, 60, 160}, thickness = 0.5)}));
  end BooleanStep;

  block BooleanPulse "A Boolean that is true for the first part of each period"
    extends Interfaces.partialBooleanSource;
    extends Cycle(final first = startTime);
    parameter Real width(min = 0, max = 100) = 50 "Share of the period for which it is on, in per cent";
    parameter SI.Time startTime = 0
      "When the signal begins; of the periods that begin before the run, only the first counts";
  initial equation
    pre(begin) = startTime;
  equation
    y = time >= startTime and time < begin + period*(if width >= 100 then 1 + 1e-9 else width/100);
    annotation(Icon(graphics = {
      Line(points = {{-76, 76}, {-76, -64}, {80, -64}}, color = {150, 158, 170}),
      Line(points = {{-76, -44}, {-50, -44}, {-50, 50}, {-15, 50}, {-15, -44}, {20, -44}, {20, 50}, {55, 50}, {55, -44},
        {76, -44}}, color = {186, 60, 160}, thickness = 0.5)}));
  end BooleanPulse;

  block SampleTrigger "True for an instant at equal intervals"
    extends Interfaces.partialBooleanSource;
    parameter SI.Time period(min = Modelica.Constants.small, start = 0.01) "Length of one period";
    parameter SI.Time startTime = 0 "When the signal begins";
  equation
    y = sample(startTime, period);
    annotation(Icon(graphics = {
      Line(points = {{-76, 76}, {-76, -64}, {80, -64}}, color = {150, 158, 170}),
      Line(points = {{-45, -64}, {-45, 30}}, color = {186, 60, 160}),
      Polygon(points = {{-45, 50}, {-54, 26}, {-36, 26}}, lineColor = {186, 60, 160}, fillColor = {186, 60, 160},
        fillPattern = FillPattern.Solid),
      Line(points = {{0, -64}, {0, 30}}, color = {186, 60, 160}),
      Polygon(points = {{0, 50}, {-9, 26}, {9, 26}}, lineColor = {186, 60, 160}, fillColor = {186, 60, 160},
        fillPattern = FillPattern.Solid),
      Line(points = {{45, -64}, {45, 30}}, color = {186, 60, 160}),
      Polygon(points = {{45, 50}, {36, 26}, {54, 26}}, lineColor = {186, 60, 160}, fillColor = {186, 60, 160},
        fillPattern = FillPattern.Solid)}));
  end SampleTrigger;

  block BooleanTable "A Boolean that flips at given times"
    extends Interfaces.partialBooleanSource;
    parameter SI.Time table[:] = {0, 1} "When it flips";
    parameter Boolean startValue = false "Value at first";
    parameter SI.Time shiftTime = 0 "Added to those times";
  equation
    y = (mod(sum(if time >= shiftTime + table[k] then 1 else 0 for k in 1:size(table, 1)), 2) == 1) <> startValue;
    annotation(Icon(graphics = {
      Line(points = {{-76, 76}, {-76, -64}, {80, -64}}, color = {150, 158, 170}),
      Line(points = {{-76, -44}, {-55, -44}, {-55, 50}, {-35, 50}, {-35, -44}, {0, -44}, {0, 50}, {60, 50}, {60, -44},
        {76, -44}}, color = {186, 60, 160}, thickness = 0.5)}));
  end BooleanTable;

  block IntegerConstant "A constant Integer"
    extends Interfaces.IntegerSO;
    parameter Integer k(start = 1) "Its value";
  equation
    y = k;
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "%k", textColor = {224, 128, 24})}));
  end IntegerConstant;

protected
  partial block Cycle "Keeps track of a signal's periods"
    parameter SI.Time period(min = Modelica.Constants.small, start = 1) "Length of one period";
  protected
    parameter SI.Time first "When the first period begins";
    discrete SI.Time begin "When the current one began";
  equation
    when sample(first, period) then
      begin = time;
    end when;
  end Cycle;

  partial block Train "A shape that is repeated a number of times"
    extends Interfaces.SignalSource;
    extends Cycle(final first = startTime);
    parameter Real amplitude = 1 "Peak value";
    parameter Integer nperiod = -1 "Number of periods, without end if negative";
  protected
    Real form "The shape, from 0 to 1";
  initial equation
    pre(begin) = first + period*max(0, floor((time - first)/period));
  equation
    y = offset + (if time >= startTime and (nperiod < 0 or begin < startTime + (nperiod - 0.5)*period)
      then amplitude*form else 0);
  end Train;
end Sources;
