within Modelica.Blocks.Math;
block Cosh "Hyperbolic cosine"
  extends Interfaces.SISO;
equation
  y = cosh(u);
  annotation(Icon(graphics = {
    Text(extent = {{-84, -42}, {84, 42}}, textString = "cosh", textColor = {52, 64, 140})}));
end Cosh;
