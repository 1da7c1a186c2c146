within Modelica.Electrical.Analog.Basic;
model VariableConductor "A resistor whose conductance is a signal"
  extends Interfaces.OnePort;
  extends Interfaces.ConditionalHeatPort(T = T_ref);
  RealInput G(unit = "S") "Nominal conductance"
    annotation(Placement(transformation(origin = {0, 120}, extent = {{-20, -20}, {20, 20}}, rotation = 270)));
  parameter SI.Temperature T_ref = 300.15 "Temperature at which the nominal value holds";
  parameter SI.LinearTemperatureCoefficient alpha = 0 "Relative rise of resistance per kelvin";
  SI.Conductance G_actual = G/(1 + alpha*(T_heatPort - T_ref)) "Conductance at the present temperature";
equation
  assert(alpha*(T_heatPort - T_ref) > -1, "at this temperature the linear law gives no positive resistance");
  i = G_actual*v;
  LossPower = v*i;
  annotation(Icon(graphics = {
    Line(points = {{-100, 0}, {100, 0}}, color = {24, 100, 200}),
    Rectangle(extent = {{-60, -24}, {60, 24}}, lineColor = {24, 100, 200}, fillColor = {255, 255, 255},
      fillPattern = FillPattern.Solid),
    Line(points = {{0, 100}, {0, 50}}, color = {52, 64, 140}),
    Polygon(points = {{0, 30}, {9, 54}, {-9, 54}}, lineColor = {52, 64, 140}, fillColor = {52, 64, 140},
      fillPattern = FillPattern.Solid),
    Text(extent = {{-30, -20}, {30, 20}}, textString = "G", textColor = {24, 100, 200}),
    Text(extent = {{-150, -76}, {150, -40}}, textString = "%name", textColor = {45, 55, 72})}));
end VariableConductor;
