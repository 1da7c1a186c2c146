within Modelica.Blocks.Math;
block Sinh "Hyperbolic sine"
  extends Interfaces.SISO;
equation
  y = sinh(u);
  annotation(Icon(graphics = {
    Text(extent = {{-84, -42}, {84, 42}}, textString = "sinh", textColor = {52, 64, 140})}));
end Sinh;
