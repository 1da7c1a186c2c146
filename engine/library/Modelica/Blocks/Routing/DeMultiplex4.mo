within Modelica.Blocks.Routing;
block DeMultiplex4 "Splits a vector into 4"
  extends Icons.Block;
  parameter Integer n1 = 1 "Size of part 1";
  parameter Integer n2 = 1 "Size of part 2";
  parameter Integer n3 = 1 "Size of part 3";
  parameter Integer n4 = 1 "Size of part 4";
  RealInput u[n1 + n2 + n3 + n4] "The whole" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  RealOutput y1[n1] "Part 1" annotation(Placement(transformation(extent = {{100, 80}, {120, 100}})));
  RealOutput y2[n2] "Part 2" annotation(Placement(transformation(extent = {{100, 20}, {120, 40}})));
  RealOutput y3[n3] "Part 3" annotation(Placement(transformation(extent = {{100, -40}, {120, -20}})));
  RealOutput y4[n4] "Part 4" annotation(Placement(transformation(extent = {{100, -100}, {120, -80}})));
equation
  cat(1, y1, y2, y3, y4) = u;
  annotation(Icon(graphics = {
    Line(points = {{100, 90}, {0, 0}, {100, 30}, {0, 0}, {100, -30}, {0, 0}, {100, -90}, {0, 0}}, color = {52,
      64, 140}),
    Line(points = {{0, 0}, {-100, 0}}, color = {52, 64, 140}, thickness = 0.5),
    Ellipse(extent = {{-10, -10}, {10, 10}}, lineColor = {52, 64, 140}, fillColor = {52, 64, 140},
      fillPattern = FillPattern.Solid)}));
end DeMultiplex4;
