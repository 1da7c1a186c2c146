within Modelica.Blocks.Interfaces;
partial block MI2MO "A block with two vector inputs and a vector output, all of one size"
  extends Icons.Block;
  parameter Integer n = 1 "Size of the vectors";
  RealInput u1[n] "First inputs" annotation(Placement(transformation(extent = {{-140, 40}, {-100, 80}})));
  RealInput u2[n] "Second inputs" annotation(Placement(transformation(extent = {{-140, -80}, {-100, -40}})));
  RealOutput y[n] "Outputs" annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
end MI2MO;
