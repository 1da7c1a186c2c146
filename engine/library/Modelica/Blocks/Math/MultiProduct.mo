within Modelica.Blocks.Math;
block MultiProduct "Product of any number of signals"
  extends Interfaces.PartialRealMISO;
equation
  y = if nu > 0 then product(u) else 0;
  annotation(Icon(graphics = {
    Text(extent = {{-84, -42}, {84, 42}}, textString = "Π", textColor = {52, 64, 140})}));
end MultiProduct;
