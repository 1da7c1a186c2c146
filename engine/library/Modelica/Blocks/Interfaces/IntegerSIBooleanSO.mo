within Modelica.Blocks.Interfaces;
partial block IntegerSIBooleanSO "A block from an Integer to a Boolean"
  extends partialBooleanSO;
  IntegerInput u "Input" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
end IntegerSIBooleanSO;
