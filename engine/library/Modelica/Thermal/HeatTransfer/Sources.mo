within Modelica.Thermal.HeatTransfer;
package Sources "Prescribed temperatures and heat flows"
  extends Modelica.Icons.SourcesPackage;

  model FixedTemperature "Surroundings at a constant temperature"
    parameter SI.Temperature T "The temperature";
    Interfaces.HeatPort_b port "Where it acts" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
  equation
    port.T = T;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-100, -80}, {70, 80}}, lineColor = {206, 66, 43}, fillColor = {253, 230, 220},
        fillPattern = FillPattern.Solid, radius = 18),
      Line(points = {{70, 0}, {100, 0}}, color = {206, 66, 43}),
      Text(extent = {{-150, 88}, {150, 124}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-70, -45}, {40, 45}}, textString = "T", textColor = {206, 66, 43}),
      Text(extent = {{-150, -116}, {150, -88}}, textString = "T=%T", textColor = {96, 108, 126})}));
  end FixedTemperature;

  model PrescribedTemperature "Surroundings whose temperature is a signal"
    RealInput T(unit = "K") "The temperature" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
    Interfaces.HeatPort_b port "Where it acts" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
  equation
    port.T = T;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-100, -80}, {70, 80}}, lineColor = {206, 66, 43}, fillColor = {253, 230, 220},
        fillPattern = FillPattern.Solid, radius = 18),
      Line(points = {{70, 0}, {100, 0}}, color = {206, 66, 43}),
      Text(extent = {{-150, 88}, {150, 124}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-70, -45}, {40, 45}}, textString = "T", textColor = {206, 66, 43})}));
  end PrescribedTemperature;

  model FixedHeatFlow "A constant heater"
    parameter SI.HeatFlowRate Q_flow "Heat flow that it delivers";
    parameter SI.Temperature T_ref = 293.15 "Temperature at which Q_flow holds";
    parameter SI.LinearTemperatureCoefficient alpha = 0 "Relative rise of the heat flow per kelvin";
    Interfaces.HeatPort_b port "Where it acts" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
  equation
    -port.Q_flow = (1 + alpha*(port.T - T_ref))*Q_flow;
    annotation(Icon(graphics = {
      Polygon(points = {{-80, 22}, {20, 22}, {20, 50}, {88, 0}, {20, -50}, {20, -22}, {-80, -22}},
        lineColor = {206, 66, 43}, fillColor = {253, 230, 220}, fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 58}, {150, 94}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -86}, {150, -58}}, textString = "%Q_flow", textColor = {96, 108, 126})}));
  end FixedHeatFlow;

  model PrescribedHeatFlow "A heater whose power is a signal"
    RealInput Q_flow(unit = "W") "Heat flow that it delivers"
      annotation(Placement(transformation(extent = {{-120, -20}, {-80, 20}})));
    parameter SI.Temperature T_ref = 293.15 "Temperature at which Q_flow holds";
    parameter SI.LinearTemperatureCoefficient alpha = 0 "Relative rise of the heat flow per kelvin";
    Interfaces.HeatPort_b port "Where it acts" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
  equation
    -port.Q_flow = (1 + alpha*(port.T - T_ref))*Q_flow;
    annotation(Icon(graphics = {
      Polygon(points = {{-80, 22}, {20, 22}, {20, 50}, {88, 0}, {20, -50}, {20, -22}, {-80, -22}},
        lineColor = {206, 66, 43}, fillColor = {253, 230, 220}, fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 58}, {150, 94}}, textString = "%name", textColor = {45, 55, 72})}));
  end PrescribedHeatFlow;
end Sources;
