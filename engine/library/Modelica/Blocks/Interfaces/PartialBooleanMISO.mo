within Modelica.Blocks.Interfaces;
partial block PartialBooleanMISO "A block that combines any number of Booleans"
  extends Icons.BooleanBlock;
  parameter Integer nu(min = 0) = 0 "Number of inputs" annotation(Dialog(connectorSizing = true));
  BooleanVectorInput u[nu] "Inputs" annotation(Placement(transformation(extent = {{-120, -70}, {-80, 70}})));
  BooleanOutput y "Output" annotation(Placement(transformation(extent = {{100, -15}, {130, 15}})));
end PartialBooleanMISO;
