within Modelica.Thermal.HeatTransfer;
package Interfaces "Heat ports and base classes"
  extends Modelica.Icons.InterfacesPackage;

  partial connector HeatPort "A surface through which heat flows"
    SI.Temperature T "Temperature";
    flow SI.HeatFlowRate Q_flow "Heat flow into the component";
  end HeatPort;

  connector HeatPort_a "A heat port, drawn filled"
    extends HeatPort;
    annotation(Icon(graphics = {
      Polygon(points = {{-100, 0}, {0, 100}, {100, 0}, {0, -100}}, lineColor = {206, 66, 43}, fillColor = {206, 66, 43},
        fillPattern = FillPattern.Solid)}), Diagram(graphics = {
      Polygon(points = {{-50, 0}, {0, 50}, {50, 0}, {0, -50}}, lineColor = {206, 66, 43}, fillColor = {206, 66, 43},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 55}, {150, 91}}, textString = "%name", textColor = {45, 55, 72})}));
  end HeatPort_a;

  connector HeatPort_b "A heat port, drawn hollow"
    extends HeatPort;
    annotation(Icon(graphics = {
      Polygon(points = {{-100, 0}, {0, 100}, {100, 0}, {0, -100}}, lineColor = {206, 66, 43},
        fillColor = {255, 255, 255}, fillPattern = FillPattern.Solid)}), Diagram(graphics = {
      Polygon(points = {{-50, 0}, {0, 50}, {50, 0}, {0, -50}}, lineColor = {206, 66, 43}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 55}, {150, 91}}, textString = "%name", textColor = {45, 55, 72})}));
  end HeatPort_b;

  partial model Element1D "A path for heat that stores none"
    HeatPort_a port_a "Left side" annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
    HeatPort_b port_b "Right side" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
    SI.HeatFlowRate Q_flow = port_a.Q_flow "Heat flow from left to right";
    SI.TemperatureDifference dT = port_a.T - port_b.T "How much warmer the left is";
  equation
    port_b.Q_flow = -Q_flow;
  end Element1D;

  partial model PartialElementaryConditionalHeatPortWithoutT "A component whose losses can heat a thermal network"
    parameter Boolean useHeatPort = false "Whether it has a heat port" annotation(Evaluate = true);
    HeatPort_a heatPort(Q_flow = -lossPower) if useHeatPort "Where the losses leave"
      annotation(Placement(transformation(extent = {{-110, -110}, {-90, -90}})));
    SI.Power lossPower "Power turned into heat";
    annotation(Icon(graphics = {
      Line(visible = useHeatPort, points = {{-100, -100}, {-100, -70}, {-50, -40}}, color = {206, 66, 43},
        pattern = LinePattern.Dash)}));
  end PartialElementaryConditionalHeatPortWithoutT;

  partial model PartialElementaryConditionalHeatPort "The same, for a component that needs its temperature"
    extends PartialElementaryConditionalHeatPortWithoutT(heatPort(T = TheatPort));
    parameter SI.Temperature T = 293.15 "Its temperature if it has no heat port";
    SI.Temperature TheatPort "Its temperature";
  equation
    if not useHeatPort then
      TheatPort = T;
    end if;
  end PartialElementaryConditionalHeatPort;
end Interfaces;
