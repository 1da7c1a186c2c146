within Modelica.Blocks.Interfaces;
partial block PartialIntegerMISO "A block that combines any number of Integers"
  extends Icons.IntegerBlock;
  parameter Integer nu(min = 0) = 0 "Number of inputs" annotation(Dialog(connectorSizing = true));
  IntegerVectorInput u[nu] "Inputs" annotation(Placement(transformation(extent = {{-120, -70}, {-80, 70}})));
  IntegerOutput y "Output" annotation(Placement(transformation(extent = {{100, -15}, {130, 15}})));
end PartialIntegerMISO;
