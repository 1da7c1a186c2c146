within Modelica.Blocks.Interfaces;
partial block partialBooleanSI "A block with one Boolean input"
  extends Icons.BooleanBlock;
  BooleanInput u "Input" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
end partialBooleanSI;
