within Modelica.Thermal.HeatTransfer;
package Sensors "Ideal thermometers and heat flow meters"
  extends Modelica.Icons.SensorsPackage;

  model TemperatureSensor "Temperature in kelvin"
    Interfaces.HeatPort_a port "Where it measures"
      annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
    RealOutput T(unit = "K", displayUnit = "degC") = port.T "The temperature"
      annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
  equation
    port.Q_flow = 0;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {100, 0}}, color = {206, 66, 43}),
      Rectangle(extent = {{-40, -14}, {70, 14}}, lineColor = {206, 66, 43}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid, radius = 14),
      Rectangle(extent = {{-40, -5}, {30, 5}}, lineColor = {206, 66, 43}, fillColor = {206, 66, 43},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{-76, -26}, {-24, 26}}, lineColor = {206, 66, 43}, fillColor = {206, 66, 43},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 36}, {150, 72}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{10, -66}, {70, -22}}, textString = "K", textColor = {206, 66, 43})}));
  end TemperatureSensor;

  model RelTemperatureSensor "How much warmer port_a is than port_b"
    Interfaces.HeatPort_a port_a "Left side" annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
    Interfaces.HeatPort_b port_b "Right side" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
    RealOutput T_rel(unit = "K") = port_a.T - port_b.T "The difference"
      annotation(Placement(transformation(origin = {0, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  equation
    port_a.Q_flow = 0;
    port_b.Q_flow = 0;
    annotation(Icon(graphics = {
      Line(points = {{0, -14}, {0, -100}}, color = {52, 64, 140}),
      Line(points = {{-100, 0}, {100, 0}}, color = {206, 66, 43}),
      Rectangle(extent = {{-40, -14}, {70, 14}}, lineColor = {206, 66, 43}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid, radius = 14),
      Rectangle(extent = {{-40, -5}, {30, 5}}, lineColor = {206, 66, 43}, fillColor = {206, 66, 43},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{-76, -26}, {-24, 26}}, lineColor = {206, 66, 43}, fillColor = {206, 66, 43},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 36}, {150, 72}}, textString = "%name", textColor = {45, 55, 72})}));
  end RelTemperatureSensor;

  model HeatFlowSensor "Heat flow from port_a to port_b"
    extends Modelica.Icons.RoundSensor;
    Interfaces.HeatPort_a port_a "Left side" annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
    Interfaces.HeatPort_b port_b "Right side" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
    RealOutput Q_flow(unit = "W") = port_a.Q_flow "The heat flow"
      annotation(Placement(transformation(origin = {0, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  equation
    port_b.T = port_a.T;
    port_b.Q_flow = -Q_flow;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {-70, 0}}, color = {206, 66, 43}),
      Line(points = {{70, 0}, {100, 0}}, color = {206, 66, 43}),
      Line(points = {{0, -70}, {0, -100}}, color = {52, 64, 140}),
      Text(extent = {{-150, 78}, {150, 114}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-50, -58}, {50, -16}}, textString = "W", textColor = {206, 66, 43})}));
  end HeatFlowSensor;
end Sensors;
