within Modelica.Blocks.Routing;
block DeMultiplex6 "Splits a vector into 6"
  extends Icons.Block;
  parameter Integer n1 = 1 "Size of part 1";
  parameter Integer n2 = 1 "Size of part 2";
  parameter Integer n3 = 1 "Size of part 3";
  parameter Integer n4 = 1 "Size of part 4";
  parameter Integer n5 = 1 "Size of part 5";
  parameter Integer n6 = 1 "Size of part 6";
  RealInput u[n1 + n2 + n3 + n4 + n5 + n6] "The whole"
    annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  RealOutput y1[n1] "Part 1" annotation(Placement(transformation(extent = {{100, 80}, {120, 100}})));
  RealOutput y2[n2] "Part 2" annotation(Placement(transformation(extent = {{100, 44}, {120, 64}})));
  RealOutput y3[n3] "Part 3" annotation(Placement(transformation(extent = {{100, 8}, {120, 28}})));
  RealOutput y4[n4] "Part 4" annotation(Placement(transformation(extent = {{100, -28}, {120, -8}})));
  RealOutput y5[n5] "Part 5" annotation(Placement(transformation(extent = {{100, -64}, {120, -44}})));
  RealOutput y6[n6] "Part 6" annotation(Placement(transformation(extent = {{100, -100}, {120, -80}})));
equation
  cat(1, y1, y2, y3, y4, y5, y6) = u;
  annotation(Icon(graphics = {
    Line(points = {{100, 90}, {0, 0}, {100, 54}, {0, 0}, {100, 18}, {0, 0}, {100, -18}, {0, 0}, {100, -54}, {0, 0},
      {100, -90}, {0, 0}}, color = {52, 64, 140}),
    Line(points = {{0, 0}, {-100, 0}}, color = {52, 64, 140}, thickness = 0.5),
    Ellipse(extent = {{-10, -10}, {10, 10}}, lineColor = {52, 64, 140}, fillColor = {52, 64, 140},
      fillPattern = FillPattern.Solid)}));
end DeMultiplex6;
