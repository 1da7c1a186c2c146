within Modelica.Blocks.Routing;
block Multiplex "Joins any number of signals into a vector"
  extends Icons.Block;
  parameter Integer n(min = 0) = 0 "Number of signals" annotation(Dialog(connectorSizing = true));
  Interfaces.RealVectorInput u[n] "The signals"
    annotation(Placement(transformation(extent = {{-120, -70}, {-80, 70}})));
  RealOutput y[n + 0] "The vector" annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
equation
  y = u;
  annotation(Icon(graphics = {
    Line(points = {{-80, 55}, {0, 0}, {-80, -55}}, color = {52, 64, 140}),
    Line(points = {{-80, 0}, {100, 0}}, color = {52, 64, 140}, thickness = 0.5)}));
end Multiplex;
