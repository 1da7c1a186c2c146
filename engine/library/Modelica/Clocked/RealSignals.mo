within Modelica.Clocked;
package RealSignals "Blocks for clocked Real signals"
  extends Modelica.Icons.Package;

  package Interfaces "Base classes"
    extends Modelica.Icons.InterfacesPackage;

    partial block PartialClockedSISO "A block with one input and one output, at least one of them clocked"
      RealInput u "Input" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
      RealOutput y "Output" annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
      annotation(Icon(graphics = {
        Rectangle(extent = {{-100, -100}, {100, 100}}, lineColor = {120, 90, 190}, fillColor = {255, 255, 255},
          fillPattern = FillPattern.Solid, radius = 18),
        Text(extent = {{-150, 108}, {150, 144}}, textString = "%name", textColor = {45, 55, 72})}));
    end PartialClockedSISO;
  end Interfaces;

  package Sampler "Between continuous time and clocks"
    extends Modelica.Icons.Package;

    block Sample "Reads a continuous signal at the ticks of the clock that its readers have"
      extends Interfaces.PartialClockedSISO;
    equation
      y = sample(u);
      annotation(Icon(graphics = {
        Line(points = {{-85, 0}, {-40, 0}, {30, 45}}, color = {120, 90, 190}, thickness = 0.5),
        Line(points = {{40, 0}, {85, 0}}, color = {120, 90, 190}, thickness = 0.5),
        Ellipse(extent = {{-48, -8}, {-32, 8}}, lineColor = {120, 90, 190}, fillColor = {255, 255, 255},
          fillPattern = FillPattern.Solid),
        Ellipse(extent = {{32, -8}, {48, 8}}, lineColor = {120, 90, 190}, fillColor = {255, 255, 255},
          fillPattern = FillPattern.Solid)}));
    end Sample;

    block SampleClocked "Reads a continuous signal at the ticks of a clock"
      extends Interfaces.PartialClockedSISO;
      ClockSignals.Interfaces.ClockInput clock "The ticks"
        annotation(Placement(transformation(origin = {0, -120}, extent = {{-20, -20}, {20, 20}}, rotation = 90)));
    equation
      y = sample(u, clock);
      annotation(Icon(graphics = {
        Line(points = {{-85, 0}, {-40, 0}, {30, 45}}, color = {120, 90, 190}, thickness = 0.5),
        Line(points = {{40, 0}, {85, 0}}, color = {120, 90, 190}, thickness = 0.5),
        Ellipse(extent = {{-48, -8}, {-32, 8}}, lineColor = {120, 90, 190}, fillColor = {255, 255, 255},
          fillPattern = FillPattern.Solid),
        Ellipse(extent = {{32, -8}, {48, 8}}, lineColor = {120, 90, 190}, fillColor = {255, 255, 255},
          fillPattern = FillPattern.Solid),
        Line(points = {{0, -100}, {0, 22}}, color = {120, 90, 190}, pattern = LinePattern.Dash)}));
    end SampleClocked;

    block Hold "Holds a clocked signal between ticks"
      extends Interfaces.PartialClockedSISO(u(start = y_start));
      parameter Real y_start = 0.0 "Output before the first tick";
    equation
      y = hold(u);
      annotation(Icon(graphics = {
        Line(points = {{-76, -50}, {-45, -50}, {-45, 10}, {-15, 10}, {-15, 55}, {15, 55}, {15, 30}, {45, 30}, {45, -15},
          {76, -15}}, color = {120, 90, 190}, thickness = 0.5)}));
    end Hold;

    block AssignClock "Gives a clock to a clocked signal"
      extends Interfaces.PartialClockedSISO;
      ClockSignals.Interfaces.ClockInput clock "The ticks"
        annotation(Placement(transformation(origin = {0, -120}, extent = {{-20, -20}, {20, 20}}, rotation = 90)));
    equation
      when clock then
        y = u;
      end when;
      annotation(Icon(graphics = {
        Line(points = {{-100, 0}, {100, 0}}, color = {120, 90, 190}, thickness = 0.5),
        Line(points = {{0, -100}, {0, 0}}, color = {120, 90, 190}, pattern = LinePattern.Dash),
        Ellipse(extent = {{-9, -9}, {9, 9}}, lineColor = {120, 90, 190}, fillColor = {120, 90, 190},
          fillPattern = FillPattern.Solid)}));
    end AssignClock;

    block SubSample "Keeps one tick in every few"
      extends Interfaces.PartialClockedSISO;
      parameter Boolean inferFactor = true "Whether the factor follows from the other clocks"
        annotation(Evaluate = true);
      parameter Integer factor(min = 1) = 1 "Otherwise, the ratio of the two rates" annotation(Evaluate = true);
    equation
      if inferFactor then
        y = subSample(u);
      else
        y = subSample(u, factor);
      end if;
      annotation(Icon(graphics = {
        Text(extent = {{-84, -42}, {84, 42}}, textString = "rate / n", textColor = {120, 90, 190})}));
    end SubSample;

    block SuperSample "Repeats each value on a faster clock"
      extends Interfaces.PartialClockedSISO;
      parameter Boolean inferFactor = true "Whether the factor follows from the other clocks"
        annotation(Evaluate = true);
      parameter Integer factor(min = 1) = 1 "Otherwise, the ratio of the two rates" annotation(Evaluate = true);
    equation
      if inferFactor then
        y = superSample(u);
      else
        y = superSample(u, factor);
      end if;
      annotation(Icon(graphics = {
        Text(extent = {{-84, -42}, {84, 42}}, textString = "rate x n", textColor = {120, 90, 190})}));
    end SuperSample;
  end Sampler;

  package NonPeriodic "Blocks that work with any clock"
    extends Modelica.Icons.Package;

    block PI "A PI controller that allows for the time between ticks"
      extends Interfaces.PartialClockedSISO;
      parameter Real k "Gain";
      parameter Real T(min = Modelica.Constants.small) "Integral time";
      output Real x(start = 0) "The integral term, before the gain";
    equation
      x = previous(x) + interval(u)/T*u;
      y = k*(u + x);
      annotation(Icon(graphics = {
        Text(extent = {{-84, -42}, {84, 42}}, textString = "PI", textColor = {120, 90, 190})}));
    end PI;

    block UnitDelay "The input of the tick before"
      extends Interfaces.PartialClockedSISO;
      parameter Real y_start = 0 "Output at the first tick";
    protected
      Real kept(start = y_start) = u;
    equation
      y = previous(kept);
      annotation(Icon(graphics = {
        Text(extent = {{-80, 6}, {80, 62}}, textString = "1", textColor = {120, 90, 190}),
        Line(points = {{-70, 0}, {70, 0}}, color = {120, 90, 190}),
        Text(extent = {{-80, -62}, {80, -6}}, textString = "z", textColor = {120, 90, 190})}));
    end UnitDelay;
  end NonPeriodic;

  package Periodic "Blocks that are tuned per tick"
    extends Modelica.Icons.Package;

    block PI "A PI controller with its integral time in ticks"
      extends Interfaces.PartialClockedSISO;
      parameter Real kd "Gain";
      parameter Real Td(min = Modelica.Constants.small) "Integral time, in ticks";
      output Real x(start = 0) "The integral term, before the gain";
    equation
      x = previous(x) + u/Td;
      y = kd*(u + x);
      annotation(Icon(graphics = {
        Text(extent = {{-84, -42}, {84, 42}}, textString = "PI", textColor = {120, 90, 190})}));
    end PI;
  end Periodic;
end RealSignals;
