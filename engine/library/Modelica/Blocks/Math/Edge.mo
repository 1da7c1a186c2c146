within Modelica.Blocks.Math;
block Edge "True at the instant when the input turns true"
  extends Interfaces.BooleanSISO;
equation
  y = edge(u);
  annotation(Icon(graphics = {
    Text(extent = {{-84, -42}, {84, 42}}, textString = "edge", textColor = {52, 64, 140})}));
end Edge;
