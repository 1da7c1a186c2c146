within Modelica.Blocks.Routing;
block Multiplex6 "Joins 6 vectors into one"
  extends Icons.Block;
  parameter Integer n1 = 1 "Size of part 1";
  parameter Integer n2 = 1 "Size of part 2";
  parameter Integer n3 = 1 "Size of part 3";
  parameter Integer n4 = 1 "Size of part 4";
  parameter Integer n5 = 1 "Size of part 5";
  parameter Integer n6 = 1 "Size of part 6";
  RealInput u1[n1] "Part 1" annotation(Placement(transformation(extent = {{-124, 73}, {-100, 97}})));
  RealInput u2[n2] "Part 2" annotation(Placement(transformation(extent = {{-124, 39}, {-100, 63}})));
  RealInput u3[n3] "Part 3" annotation(Placement(transformation(extent = {{-124, 5}, {-100, 29}})));
  RealInput u4[n4] "Part 4" annotation(Placement(transformation(extent = {{-124, -29}, {-100, -5}})));
  RealInput u5[n5] "Part 5" annotation(Placement(transformation(extent = {{-124, -63}, {-100, -39}})));
  RealInput u6[n6] "Part 6" annotation(Placement(transformation(extent = {{-124, -97}, {-100, -73}})));
  RealOutput y[n1 + n2 + n3 + n4 + n5 + n6] "The whole"
    annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
equation
  y = cat(1, u1, u2, u3, u4, u5, u6);
  annotation(Icon(graphics = {
    Line(points = {{-100, 85}, {0, 0}, {-100, 51}, {0, 0}, {-100, 17}, {0, 0}, {-100, -17}, {0, 0}, {-100, -51}, {0, 0},
      {-100, -85}, {0, 0}}, color = {52, 64, 140}),
    Line(points = {{0, 0}, {100, 0}}, color = {52, 64, 140}, thickness = 0.5),
    Ellipse(extent = {{-10, -10}, {10, 10}}, lineColor = {52, 64, 140}, fillColor = {52, 64, 140},
      fillPattern = FillPattern.Solid)}));
end Multiplex6;
