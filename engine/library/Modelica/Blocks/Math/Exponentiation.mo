within Modelica.Blocks.Math;
block Exponentiation "The input to a constant power"
  extends Interfaces.SISO;
  parameter Real exponent = 2 "The power";
equation
  y = u^exponent;
  annotation(Icon(graphics = {
    Text(extent = {{-84, -42}, {84, 42}}, textString = "u^%exponent", textColor = {52, 64, 140})}));
end Exponentiation;
