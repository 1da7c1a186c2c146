within Modelica.Blocks.Routing;
block IntegerReplicator "Repeats an Integer in every element of a vector"
  extends Icons.IntegerBlock;
  parameter Integer nout = 1 "Number of outputs";
  IntegerInput u "Input" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  IntegerOutput y[nout] "Outputs" annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
equation
  y = fill(u, nout);
  annotation(Icon(graphics = {
    Line(points = {{-100, 0}, {80, 0}}, color = {224, 128, 24}),
    Line(points = {{80, 40}, {0, 0}, {80, -40}}, color = {224, 128, 24})}));
end IntegerReplicator;
