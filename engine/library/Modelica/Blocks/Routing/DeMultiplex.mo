within Modelica.Blocks.Routing;
block DeMultiplex "Splits a vector into its elements"
  extends Icons.Block;
  parameter Integer n(min = 0) = 0 "Number of signals" annotation(Dialog(connectorSizing = true));
  RealInput u[n + 0] "The vector" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  Interfaces.RealVectorOutput y[n] "Its elements"
    annotation(Placement(transformation(extent = {{80, -70}, {120, 70}})));
equation
  y = u;
  annotation(Icon(graphics = {
    Line(points = {{80, 55}, {0, 0}, {80, -55}}, color = {52, 64, 140}),
    Line(points = {{-100, 0}, {80, 0}}, color = {52, 64, 140}, thickness = 0.5)}));
end DeMultiplex;
