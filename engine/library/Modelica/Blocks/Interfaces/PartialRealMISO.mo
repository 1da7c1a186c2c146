within Modelica.Blocks.Interfaces;
partial block PartialRealMISO "A block that combines any number of Real signals"
  extends Icons.Block;
  parameter Integer significantDigits(min = 1) = 3 "Accepted for compatibility; it has no effect here";
  parameter Integer nu(min = 0) = 0 "Number of inputs" annotation(Dialog(connectorSizing = true));
  RealVectorInput u[nu] "Inputs" annotation(Placement(transformation(extent = {{-120, -70}, {-80, 70}})));
  RealOutput y "Output" annotation(Placement(transformation(extent = {{100, -17}, {134, 17}})));
end PartialRealMISO;
