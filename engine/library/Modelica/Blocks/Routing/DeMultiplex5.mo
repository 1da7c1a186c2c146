within Modelica.Blocks.Routing;
block DeMultiplex5 "Splits a vector into 5"
  extends Icons.Block;
  parameter Integer n1 = 1 "Size of part 1";
  parameter Integer n2 = 1 "Size of part 2";
  parameter Integer n3 = 1 "Size of part 3";
  parameter Integer n4 = 1 "Size of part 4";
  parameter Integer n5 = 1 "Size of part 5";
  RealInput u[n1 + n2 + n3 + n4 + n5] "The whole"
    annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  RealOutput y1[n1] "Part 1" annotation(Placement(transformation(extent = {{100, 70}, {120, 90}})));
  RealOutput y2[n2] "Part 2" annotation(Placement(transformation(extent = {{100, 30}, {120, 50}})));
  RealOutput y3[n3] "Part 3" annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
  RealOutput y4[n4] "Part 4" annotation(Placement(transformation(extent = {{100, -50}, {120, -30}})));
  RealOutput y5[n5] "Part 5" annotation(Placement(transformation(extent = {{100, -90}, {120, -70}})));
equation
  cat(1, y1, y2, y3, y4, y5) = u;
  annotation(Icon(graphics = {
    Line(points = {{100, 80}, {0, 0}, {100, 40}, {0, 0}, {100, 0}, {0, 0}, {100, -40}, {0, 0}, {100, -80}, {0, 0}},
      color = {52, 64, 140}),
    Line(points = {{0, 0}, {-100, 0}}, color = {52, 64, 140}, thickness = 0.5),
    Ellipse(extent = {{-10, -10}, {10, 10}}, lineColor = {52, 64, 140}, fillColor = {52, 64, 140},
      fillPattern = FillPattern.Solid)}));
end DeMultiplex5;
