within Modelica.Thermal.HeatTransfer.Sensors;
model ConditionalFixedHeatFlowSensor "A heat flow meter that can also hold its ports at 20 °C"
  extends Modelica.Icons.RoundSensor;
  parameter Boolean useFixedTemperature(start = false) "Whether it holds the temperature" annotation(Evaluate = true);
  Interfaces.HeatPort_a port_a "Where the heat enters"
    annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
  Interfaces.HeatPort_b port_b "Where it leaves" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
  RealOutput Q_flow(unit = "W") = -port_b.Q_flow "Heat that leaves at port_b"
    annotation(Placement(transformation(origin = {0, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
equation
  port_b.T = port_a.T;
  if useFixedTemperature then
    port_a.T = 293.15;
  else
    port_a.Q_flow = Q_flow;
  end if;
  annotation(Icon(graphics = {
    Line(points = {{-100, 0}, {-70, 0}}, color = {206, 66, 43}),
    Line(points = {{70, 0}, {100, 0}}, color = {206, 66, 43}),
    Line(points = {{0, -70}, {0, -100}}, color = {52, 64, 140}),
    Text(extent = {{-50, -58}, {50, -16}}, textString = "W", textColor = {206, 66, 43}),
    Text(extent = {{-150, 78}, {150, 114}}, textString = "%name", textColor = {45, 55, 72})}));
end ConditionalFixedHeatFlowSensor;
