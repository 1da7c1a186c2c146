within Modelica.Blocks.Discrete;
block TriggeredMax "The greatest magnitude among samples taken when a Boolean turns true"
  extends Icons.DiscreteBlock;
  RealInput u "Input" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  RealOutput y "Output" annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
  BooleanInput trigger "When to read"
    annotation(Placement(transformation(origin = {0, -118}, extent = {{-20, -20}, {20, 20}}, rotation = 90)));
initial equation
  y = 0;
equation
  when trigger then
    y = max(abs(u), pre(y));
  end when;
  annotation(Icon(graphics = {
    Text(extent = {{-84, -42}, {84, 42}}, textString = "max", textColor = {52, 64, 140}),
    Line(points = {{0, -100}, {0, -45}}, color = {186, 60, 160}, pattern = LinePattern.Dash)}));
end TriggeredMax;
