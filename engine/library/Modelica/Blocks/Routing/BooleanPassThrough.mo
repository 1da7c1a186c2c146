within Modelica.Blocks.Routing;
block BooleanPassThrough "Passes a Boolean on unchanged"
  extends Icons.BooleanBlock;
  BooleanInput u "Input" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  BooleanOutput y "Output" annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
equation
  y = u;
  annotation(Icon(graphics = {
    Line(points = {{-100, 0}, {100, 0}}, color = {186, 60, 160}, thickness = 0.5)}));
end BooleanPassThrough;
