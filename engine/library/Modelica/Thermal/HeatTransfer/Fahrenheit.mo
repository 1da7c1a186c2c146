within Modelica.Thermal.HeatTransfer;
package Fahrenheit "Sources and sensors in degrees Fahrenheit"
  extends Modelica.Icons.Package;
  import Modelica.Units.Conversions.{from_degF, to_degF};

  model FixedTemperature "Surroundings at a constant temperature"
    parameter Modelica.Units.NonSI.Temperature_degF T "The temperature";
    Interfaces.HeatPort_b port "Where it acts" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
  equation
    port.T = from_degF(T);
    annotation(Icon(graphics = {
      Rectangle(extent = {{-100, -80}, {70, 80}}, lineColor = {206, 66, 43}, fillColor = {253, 230, 220},
        fillPattern = FillPattern.Solid, radius = 18),
      Line(points = {{70, 0}, {100, 0}}, color = {206, 66, 43}),
      Text(extent = {{-80, -45}, {50, 45}}, textString = "°F", textColor = {206, 66, 43}),
      Text(extent = {{-150, 88}, {150, 124}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -116}, {150, -88}}, textString = "T=%T", textColor = {96, 108, 126})}));
  end FixedTemperature;

  model PrescribedTemperature "Surroundings whose temperature is a signal"
    RealInput T(unit = "degF") "The temperature"
      annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
    Interfaces.HeatPort_b port "Where it acts" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
  equation
    port.T = from_degF(T);
    annotation(Icon(graphics = {
      Rectangle(extent = {{-100, -80}, {70, 80}}, lineColor = {206, 66, 43}, fillColor = {253, 230, 220},
        fillPattern = FillPattern.Solid, radius = 18),
      Line(points = {{70, 0}, {100, 0}}, color = {206, 66, 43}),
      Text(extent = {{-80, -45}, {50, 45}}, textString = "°F", textColor = {206, 66, 43}),
      Text(extent = {{-150, 88}, {150, 124}}, textString = "%name", textColor = {45, 55, 72})}));
  end PrescribedTemperature;

  model TemperatureSensor "Temperature in degrees Fahrenheit"
    Interfaces.HeatPort_a port "Where it measures"
      annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
    RealOutput T(unit = "degF") = to_degF(port.T) "The temperature"
      annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
  equation
    port.Q_flow = 0;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {100, 0}}, color = {206, 66, 43}),
      Rectangle(extent = {{-40, -14}, {70, 14}}, lineColor = {206, 66, 43}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid, radius = 14),
      Ellipse(extent = {{-76, -26}, {-24, 26}}, lineColor = {206, 66, 43}, fillColor = {206, 66, 43},
        fillPattern = FillPattern.Solid),
      Text(extent = {{10, -66}, {70, -22}}, textString = "°F", textColor = {206, 66, 43}),
      Text(extent = {{-150, 36}, {150, 72}}, textString = "%name", textColor = {45, 55, 72})}));
  end TemperatureSensor;

  model ToKelvin "A signal from degrees Fahrenheit to kelvins"
    extends Modelica.Blocks.Icons.Block;
    RealInput Fahrenheit(unit = "degF") "Input"
      annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
    RealOutput Kelvin(unit = "K") "Output" annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
  equation
    Kelvin = from_degF(Fahrenheit);
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "°F > K", textColor = {206, 66, 43})}));
  end ToKelvin;

  model FromKelvin "A signal from kelvins to degrees Fahrenheit"
    extends Modelica.Blocks.Icons.Block;
    RealInput Kelvin(unit = "K") "Input" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
    RealOutput Fahrenheit(unit = "degF") "Output"
      annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
  equation
    Fahrenheit = to_degF(Kelvin);
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "K > °F", textColor = {206, 66, 43})}));
  end FromKelvin;
end Fahrenheit;
