within Modelica.Electrical.Analog;
package Sources "Ideal voltage and current sources"
  extends Modelica.Icons.SourcesPackage;

  model SignalVoltage "A voltage given by a signal"
    Interfaces.PositivePin p "Positive pin" annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
    Interfaces.NegativePin n "Negative pin" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
    RealInput v(unit = "V") "The voltage from p to n"
      annotation(Placement(transformation(origin = {0, 120}, extent = {{-20, -20}, {20, 20}}, rotation = 270)));
    SI.Current i = p.i "Current from p to n";
  equation
    p.v = n.v + v;
    n.i = -i;
    annotation(Icon(graphics = {
      Line(points = {{0, 100}, {0, 50}}, color = {52, 64, 140}),
      Line(points = {{-100, 0}, {100, 0}}, color = {24, 100, 200}),
      Ellipse(extent = {{-50, -50}, {50, 50}}, lineColor = {24, 100, 200}, fillColor = {224, 237, 253},
        fillPattern = FillPattern.Solid),
      Line(points = {{-82, 26}, {-58, 26}}, color = {24, 100, 200}),
      Line(points = {{-70, 14}, {-70, 38}}, color = {24, 100, 200}),
      Text(extent = {{-32, -30}, {32, 30}}, textString = "v", textColor = {24, 100, 200}),
      Text(extent = {{-150, -96}, {150, -60}}, textString = "%name", textColor = {45, 55, 72})}));
  end SignalVoltage;

  model ConstantVoltage "A constant voltage"
    extends Interfaces.OnePort;
    parameter SI.Voltage V(start = 1) "The voltage from p to n";
  equation
    v = V;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {-12, 0}}, color = {24, 100, 200}),
      Line(points = {{12, 0}, {100, 0}}, color = {24, 100, 200}),
      Line(points = {{-12, 50}, {-12, -50}}, color = {24, 100, 200}, thickness = 0.5),
      Rectangle(extent = {{9, -24}, {17, 24}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
        fillPattern = FillPattern.Solid),
      Line(points = {{-52, 30}, {-28, 30}}, color = {24, 100, 200}),
      Line(points = {{-40, 18}, {-40, 42}}, color = {24, 100, 200}),
      Text(extent = {{-150, 60}, {150, 96}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -88}, {150, -60}}, textString = "V=%V", textColor = {96, 108, 126})}));
  end ConstantVoltage;

  model StepVoltage "A voltage that jumps once"
    extends Interfaces.VoltageSource(redeclare Modelica.Blocks.Sources.Step signalSource(height = V));
    parameter SI.Voltage V(start = 1) "Size of the change";
    annotation(Icon(graphics = {
      Line(points = {{-30, -20}, {0, -20}, {0, 20}, {30, 20}}, color = {24, 100, 200}, thickness = 0.5)}));
  end StepVoltage;

  model RampVoltage "A voltage that rises to a new level"
    extends Interfaces.VoltageSource(redeclare Modelica.Blocks.Sources.Ramp signalSource(height = V,
      duration = duration));
    parameter SI.Voltage V(start = 1) "Size of the change";
    parameter SI.Time duration(start = 2) "Time that the rise takes";
    annotation(Icon(graphics = {
      Line(points = {{-34, -20}, {-16, -20}, {16, 20}, {34, 20}}, color = {24, 100, 200}, thickness = 0.5)}));
  end RampVoltage;

  model SineVoltage "A voltage in the form of a sine wave"
    extends Interfaces.VoltageSource(redeclare Modelica.Blocks.Sources.Sine signalSource(amplitude = V, f = f,
      phase = phase));
    parameter SI.Voltage V(start = 1) "Peak value";
    parameter SI.Frequency f(start = 1) "Frequency";
    parameter SI.Angle phase = 0 "Phase at the start time";
    annotation(Icon(graphics = {
      Line(points = {{-34, 0}, {-17, 44}, {0, 0}, {0, 0}, {17, -44}, {34, 0}}, color = {24, 100, 200}, thickness = 0.5,
        smooth = Smooth.Bezier)}));
  end SineVoltage;

  model CosineVoltage "A voltage in the form of a cosine wave"
    extends Interfaces.VoltageSource(redeclare Modelica.Blocks.Sources.Cosine signalSource(amplitude = V, f = f,
      phase = phase));
    parameter SI.Voltage V(start = 1) "Peak value";
    parameter SI.Frequency f(start = 1) "Frequency";
    parameter SI.Angle phase = 0 "Phase at the start time";
    annotation(Icon(graphics = {
      Line(points = {{-32, 18}, {-18, 18}, {-10, -22}, {10, -22}, {18, 18}, {32, 18}}, color = {24, 100, 200},
        thickness = 0.5, smooth = Smooth.Bezier)}));
  end CosineVoltage;

  model PulseVoltage "A voltage in rectangular pulses"
    extends Interfaces.VoltageSource(redeclare Modelica.Blocks.Sources.Pulse signalSource(amplitude = V, width = width,
      period = period));
    parameter SI.Voltage V(start = 1) "Peak value";
    parameter Real width(start = 50) "Share of the period for which it is on, in per cent";
    parameter SI.Time period(start = 1) "Length of one period";
    annotation(Icon(graphics = {
      Line(points = {{-32, -20}, {-16, -20}, {-16, 20}, {12, 20}, {12, -20}, {32, -20}}, color = {24, 100, 200},
        thickness = 0.5)}));
  end PulseVoltage;

  model SawToothVoltage "A voltage that rises steadily and drops at once"
    extends Interfaces.VoltageSource(redeclare Modelica.Blocks.Sources.SawTooth signalSource(amplitude = V,
      period = period));
    parameter SI.Voltage V(start = 1) "Peak value";
    parameter SI.Time period(start = 1) "Length of one period";
    annotation(Icon(graphics = {
      Line(points = {{-32, -20}, {0, 20}, {0, -20}, {30, 20}, {30, -20}}, color = {24, 100, 200}, thickness = 0.5)}));
  end SawToothVoltage;

  model TrapezoidVoltage "A voltage that rises, stays, falls and rests"
    extends Interfaces.VoltageSource(redeclare Modelica.Blocks.Sources.Trapezoid signalSource(amplitude = V,
      rising = rising, width = width, falling = falling, period = period, nperiod = nperiod));
    parameter SI.Voltage V(start = 1) "Peak value";
    parameter SI.Time rising(start = 0) "Time to rise";
    parameter SI.Time width(start = 0.5) "Time at the top";
    parameter SI.Time falling(start = 0) "Time to fall";
    parameter SI.Time period(start = 1) "Length of one period";
    parameter Integer nperiod(start = -1) "Number of periods, without end if negative";
    annotation(Icon(graphics = {
      Line(points = {{-32, -20}, {-14, 20}, {14, 20}, {32, -20}}, color = {24, 100, 200}, thickness = 0.5)}));
  end TrapezoidVoltage;

  model TableVoltage "A voltage interpolated between points in time"
    extends Interfaces.VoltageSource(redeclare Modelica.Blocks.Sources.TimeTable signalSource(table = table));
    parameter Real table[:, 2] = [0, 0; 1, 1; 2, 4] "Rows of time and value";
    annotation(Icon(graphics = {
      Line(points = {{-32, -18}, {-14, 20}, {8, -6}, {32, 14}}, color = {24, 100, 200}, thickness = 0.5)}));
  end TableVoltage;

  model SignalCurrent "A current given by a signal"
    Interfaces.PositivePin p "Positive pin" annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
    Interfaces.NegativePin n "Negative pin" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
    RealInput i(unit = "A") "The current from p to n"
      annotation(Placement(transformation(origin = {0, 120}, extent = {{-20, -20}, {20, 20}}, rotation = 270)));
    SI.Voltage v = p.v - n.v "Potential of p less that of n";
  equation
    p.i = i;
    n.i = -i;
    annotation(Icon(graphics = {
      Line(points = {{0, 100}, {0, 50}}, color = {52, 64, 140}),
      Line(points = {{-100, 0}, {100, 0}}, color = {24, 100, 200}),
      Ellipse(extent = {{-50, -50}, {50, 50}}, lineColor = {24, 100, 200}, fillColor = {224, 237, 253},
        fillPattern = FillPattern.Solid),
      Polygon(points = {{86, 0}, {62, 11}, {62, -11}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-32, -30}, {32, 30}}, textString = "i", textColor = {24, 100, 200}),
      Text(extent = {{-150, -96}, {150, -60}}, textString = "%name", textColor = {45, 55, 72})}));
  end SignalCurrent;

  model ConstantCurrent "A constant current"
    extends Interfaces.OnePort;
    parameter SI.Current I(start = 1) "The current from p to n";
  equation
    i = I;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {100, 0}}, color = {24, 100, 200}),
      Ellipse(extent = {{-50, -50}, {50, 50}}, lineColor = {24, 100, 200}, fillColor = {224, 237, 253},
        fillPattern = FillPattern.Solid),
      Polygon(points = {{86, 0}, {62, 11}, {62, -11}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
        fillPattern = FillPattern.Solid),
      Line(points = {{0, 50}, {0, -50}}, color = {24, 100, 200}),
      Text(extent = {{-150, 60}, {150, 96}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -88}, {150, -60}}, textString = "I=%I", textColor = {96, 108, 126})}));
  end ConstantCurrent;

  model StepCurrent "A current that jumps once"
    extends Interfaces.CurrentSource(redeclare Modelica.Blocks.Sources.Step signalSource(height = I));
    parameter SI.Current I(start = 1) "Size of the change";
    annotation(Icon(graphics = {
      Line(points = {{-30, -20}, {0, -20}, {0, 20}, {30, 20}}, color = {24, 100, 200}, thickness = 0.5)}));
  end StepCurrent;

  model RampCurrent "A current that rises to a new level"
    extends Interfaces.CurrentSource(redeclare Modelica.Blocks.Sources.Ramp signalSource(height = I,
      duration = duration));
    parameter SI.Current I(start = 1) "Size of the change";
    parameter SI.Time duration(start = 2) "Time that the rise takes";
    annotation(Icon(graphics = {
      Line(points = {{-34, -20}, {-16, -20}, {16, 20}, {34, 20}}, color = {24, 100, 200}, thickness = 0.5)}));
  end RampCurrent;

  model SineCurrent "A current in the form of a sine wave"
    extends Interfaces.CurrentSource(redeclare Modelica.Blocks.Sources.Sine signalSource(amplitude = I, f = f,
      phase = phase));
    parameter SI.Current I(start = 1) "Peak value";
    parameter SI.Frequency f(start = 1) "Frequency";
    parameter SI.Angle phase = 0 "Phase at the start time";
    annotation(Icon(graphics = {
      Line(points = {{-34, 0}, {-17, 44}, {0, 0}, {0, 0}, {17, -44}, {34, 0}}, color = {24, 100, 200}, thickness = 0.5,
        smooth = Smooth.Bezier)}));
  end SineCurrent;

  model CosineCurrent "A current in the form of a cosine wave"
    extends Interfaces.CurrentSource(redeclare Modelica.Blocks.Sources.Cosine signalSource(amplitude = I, f = f,
      phase = phase));
    parameter SI.Current I(start = 1) "Peak value";
    parameter SI.Frequency f(start = 1) "Frequency";
    parameter SI.Angle phase = 0 "Phase at the start time";
    annotation(Icon(graphics = {
      Line(points = {{-32, 18}, {-18, 18}, {-10, -22}, {10, -22}, {18, 18}, {32, 18}}, color = {24, 100, 200},
        thickness = 0.5, smooth = Smooth.Bezier)}));
  end CosineCurrent;

  model PulseCurrent "A current in rectangular pulses"
    extends Interfaces.CurrentSource(redeclare Modelica.Blocks.Sources.Pulse signalSource(amplitude = I, width = width,
      period = period));
    parameter SI.Current I(start = 1) "Peak value";
    parameter Real width(start = 50) "Share of the period for which it is on, in per cent";
    parameter SI.Time period(start = 1) "Length of one period";
    annotation(Icon(graphics = {
      Line(points = {{-32, -20}, {-16, -20}, {-16, 20}, {12, 20}, {12, -20}, {32, -20}}, color = {24, 100, 200},
        thickness = 0.5)}));
  end PulseCurrent;

  model SawToothCurrent "A current that rises steadily and drops at once"
    extends Interfaces.CurrentSource(redeclare Modelica.Blocks.Sources.SawTooth signalSource(amplitude = I,
      period = period));
    parameter SI.Current I(start = 1) "Peak value";
    parameter SI.Time period(start = 1) "Length of one period";
    annotation(Icon(graphics = {
      Line(points = {{-32, -20}, {0, 20}, {0, -20}, {30, 20}, {30, -20}}, color = {24, 100, 200}, thickness = 0.5)}));
  end SawToothCurrent;

  model TrapezoidCurrent "A current that rises, stays, falls and rests"
    extends Interfaces.CurrentSource(redeclare Modelica.Blocks.Sources.Trapezoid signalSource(amplitude = I,
      rising = rising, width = width, falling = falling, period = period, nperiod = nperiod));
    parameter SI.Current I(start = 1) "Peak value";
    parameter SI.Time rising(start = 0) "Time to rise";
    parameter SI.Time width(start = 0.5) "Time at the top";
    parameter SI.Time falling(start = 0) "Time to fall";
    parameter SI.Time period(start = 1) "Length of one period";
    parameter Integer nperiod(start = -1) "Number of periods, without end if negative";
    annotation(Icon(graphics = {
      Line(points = {{-32, -20}, {-14, 20}, {14, 20}, {32, -20}}, color = {24, 100, 200}, thickness = 0.5)}));
  end TrapezoidCurrent;

  model TableCurrent "A current interpolated between points in time"
    extends Interfaces.CurrentSource(redeclare Modelica.Blocks.Sources.TimeTable signalSource(table = table));
    parameter Real table[:, 2] = [0, 0; 1, 1; 2, 4] "Rows of time and value";
    annotation(Icon(graphics = {
      Line(points = {{-32, -18}, {-14, 20}, {8, -6}, {32, 14}}, color = {24, 100, 200}, thickness = 0.5)}));
  end TableCurrent;
end Sources;
