within Modelica.Blocks.Math;
block IntegerToBoolean "True from a threshold up"
  extends Interfaces.IntegerSIBooleanSO;
  parameter Integer threshold = 1 "Least input that counts as true";
equation
  y = u >= threshold;
  annotation(Icon(graphics = {
    Text(extent = {{-84, -42}, {84, 42}}, textString = "I > B", textColor = {52, 64, 140})}));
end IntegerToBoolean;
