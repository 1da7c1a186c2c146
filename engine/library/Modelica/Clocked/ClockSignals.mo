within Modelica.Clocked;
package ClockSignals "Clocks"
  extends Modelica.Icons.Package;

  package Interfaces "Clock connectors"
    extends Modelica.Icons.InterfacesPackage;
    connector ClockInput = input Clock "A clock that comes in"
      annotation(Icon(graphics = {Polygon(points = {{-60, 70}, {100, 0}, {-60, -70}, {-25, 0}},
      lineColor = {120, 90, 190}, fillColor = {120, 90, 190}, fillPattern = FillPattern.Solid)}));
    connector ClockOutput = output Clock "A clock that goes out"
      annotation(Icon(graphics = {Polygon(points = {{-100, 85}, {100, 0}, {-100, -85}}, lineColor = {120, 90, 190},
      fillColor = {255, 255, 255}, fillPattern = FillPattern.Solid)}));

    partial block PartialPeriodicClock "A clock that may integrate the equations that it drives"
      parameter Boolean useSolver = false "Whether those equations contain der" annotation(Evaluate = true);
      parameter ModelicaServices.Types.SolverMethod solverMethod = "ExplicitEuler" "How they are integrated";
      ClockOutput y "The ticks" annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
      annotation(Icon(graphics = {
        Ellipse(extent = {{-100, -100}, {100, 100}}, lineColor = {120, 90, 190}, fillColor = {255, 255, 255},
          fillPattern = FillPattern.Solid),
        Line(points = {{0, 72}, {0, 0}, {48, -28}}, color = {120, 90, 190}, thickness = 0.5),
        Ellipse(extent = {{-8, -8}, {8, 8}}, lineColor = {120, 90, 190}, fillColor = {120, 90, 190},
          fillPattern = FillPattern.Solid),
        Text(extent = {{-150, 108}, {150, 144}}, textString = "%name", textColor = {45, 55, 72})}));
    end PartialPeriodicClock;
  end Interfaces;

  package Clocks "Clocks that tick at equal intervals"
    extends Modelica.Icons.SourcesPackage;

    block PeriodicRealClock "A clock with a period in seconds"
      extends Interfaces.PartialPeriodicClock;
      parameter Modelica.Units.SI.Time period "Time between ticks";
    equation
      if useSolver then
        y = Clock(Clock(period), solverMethod);
      else
        y = Clock(period);
      end if;
      annotation(Icon(graphics = {
        Text(extent = {{-150, -136}, {150, -108}}, textString = "%period", textColor = {96, 108, 126})}));
    end PeriodicRealClock;

    block PeriodicExactClock "A clock whose period is an exact fraction, so that it can be related to others"
      extends Interfaces.PartialPeriodicClock;
      parameter Integer factor(min = 0) "Time between ticks, in units of resolution" annotation(Evaluate = true);
      parameter Types.Resolution resolution = Types.Resolution.ms "That unit" annotation(Evaluate = true);
    protected
      constant Integer seconds[8, 2] = [31536000, 1; 86400, 1; 3600, 1; 60, 1; 1, 1; 1, 1000; 1, 1000000; 1,
        1000000000];
      parameter Integer numerator = factor*seconds[Integer(resolution), 1];
      parameter Integer denominator = seconds[Integer(resolution), 2];
    equation
      if useSolver then
        y = Clock(Clock(numerator, denominator), solverMethod);
      else
        y = Clock(numerator, denominator);
      end if;
      annotation(Icon(graphics = {
        Text(extent = {{-150, -136}, {150, -108}}, textString = "%factor %resolution", textColor = {96, 108, 126})}));
    end PeriodicExactClock;
  end Clocks;
end ClockSignals;
