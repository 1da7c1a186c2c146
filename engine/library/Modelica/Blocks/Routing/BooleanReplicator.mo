within Modelica.Blocks.Routing;
block BooleanReplicator "Repeats a Boolean in every element of a vector"
  extends Icons.BooleanBlock;
  parameter Integer nout = 1 "Number of outputs";
  BooleanInput u "Input" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  BooleanOutput y[nout] "Outputs" annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
equation
  y = fill(u, nout);
  annotation(Icon(graphics = {
    Line(points = {{-100, 0}, {80, 0}}, color = {186, 60, 160}),
    Line(points = {{80, 40}, {0, 0}, {80, -40}}, color = {186, 60, 160})}));
end BooleanReplicator;
