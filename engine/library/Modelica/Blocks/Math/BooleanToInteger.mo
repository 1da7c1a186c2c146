within Modelica.Blocks.Math;
block BooleanToInteger "One of two Integers, chosen by a Boolean"
  extends Interfaces.IntegerSO;
  parameter Integer integerTrue = 1 "Output for true";
  parameter Integer integerFalse = 0 "Output for false";
  BooleanInput u "Input" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
equation
  y = if u then integerTrue else integerFalse;
  annotation(Icon(graphics = {
    Text(extent = {{-84, -42}, {84, 42}}, textString = "B > I", textColor = {52, 64, 140})}));
end BooleanToInteger;
