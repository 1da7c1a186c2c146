within Modelica.Blocks.Routing;
block IntegerPassThrough "Passes an Integer on unchanged"
  extends Icons.IntegerBlock;
  IntegerInput u "Input" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  IntegerOutput y "Output" annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
equation
  y = u;
  annotation(Icon(graphics = {
    Line(points = {{-100, 0}, {100, 0}}, color = {224, 128, 24}, thickness = 0.5)}));
end IntegerPassThrough;
