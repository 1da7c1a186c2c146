within Modelica.Blocks.Math;
block InverseBlockConstraints "Runs the block drawn inside it backwards: finds the input that gives a wanted output"
  RealInput u1 "The wanted output" annotation(Placement(transformation(extent = {{-240, -20}, {-200, 20}})));
  RealInput u2 "From the output of the inner block"
    annotation(Placement(transformation(origin = {-160, 0}, extent = {{-20, -20}, {20, 20}}, rotation = 180)));
  RealOutput y1 "The input that gives it" annotation(Placement(transformation(extent = {{200, -10}, {220, 10}})));
  RealOutput y2 "To the input of the inner block"
    annotation(Placement(transformation(origin = {170, 0}, extent = {{-10, -10}, {10, 10}}, rotation = 180)));
equation
  u2 = u1;
  y2 = y1;
  annotation(Icon(coordinateSystem(extent = {{-200, -120}, {200, 120}}), graphics = {
    Rectangle(extent = {{-200, -120}, {200, 120}}, lineColor = {52, 64, 140}, radius = 18),
    Text(extent = {{-150, 128}, {150, 164}}, textString = "%name", textColor = {45, 55, 72})}));
end InverseBlockConstraints;
