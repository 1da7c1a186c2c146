within Modelica.Blocks.Math;
block MinMax "The least and the greatest of any number of signals"
  extends Icons.Block;
  parameter Integer nu(min = 0) = 0 "Number of inputs" annotation(Dialog(connectorSizing = true));
  Interfaces.RealVectorInput u[nu] "Inputs" annotation(Placement(transformation(extent = {{-120, -70}, {-80, 70}})));
  RealOutput yMax "The greatest" annotation(Placement(transformation(extent = {{100, 50}, {120, 70}})));
  RealOutput yMin "The least" annotation(Placement(transformation(extent = {{100, -70}, {120, -50}})));
equation
  yMax = max(u);
  yMin = min(u);
  annotation(Icon(graphics = {
    Text(extent = {{-60, 25}, {85, 85}}, textString = "max", textColor = {52, 64, 140}),
    Text(extent = {{-60, -85}, {85, -25}}, textString = "min", textColor = {52, 64, 140})}));
end MinMax;
