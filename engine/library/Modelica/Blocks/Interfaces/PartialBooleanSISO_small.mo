within Modelica.Blocks.Interfaces;
partial block PartialBooleanSISO_small "A Boolean block with large ports, to be drawn small"
  extends Icons.BooleanBlock;
  BooleanInput u "Input" annotation(Placement(transformation(extent = {{-180, -40}, {-100, 40}})));
  BooleanOutput y "Output" annotation(Placement(transformation(extent = {{100, -20}, {140, 20}})));
end PartialBooleanSISO_small;
