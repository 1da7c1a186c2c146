within Modelica.Blocks.Routing;
block Multiplex5 "Joins 5 vectors into one"
  extends Icons.Block;
  parameter Integer n1 = 1 "Size of part 1";
  parameter Integer n2 = 1 "Size of part 2";
  parameter Integer n3 = 1 "Size of part 3";
  parameter Integer n4 = 1 "Size of part 4";
  parameter Integer n5 = 1 "Size of part 5";
  RealInput u1[n1] "Part 1" annotation(Placement(transformation(extent = {{-140, 80}, {-100, 120}})));
  RealInput u2[n2] "Part 2" annotation(Placement(transformation(extent = {{-140, 30}, {-100, 70}})));
  RealInput u3[n3] "Part 3" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  RealInput u4[n4] "Part 4" annotation(Placement(transformation(extent = {{-140, -70}, {-100, -30}})));
  RealInput u5[n5] "Part 5" annotation(Placement(transformation(extent = {{-140, -120}, {-100, -80}})));
  RealOutput y[n1 + n2 + n3 + n4 + n5] "The whole"
    annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
equation
  y = cat(1, u1, u2, u3, u4, u5);
  annotation(Icon(graphics = {
    Line(points = {{-100, 90}, {0, 0}, {-100, 45}, {0, 0}, {-100, 0}, {0, 0}, {-100, -45}, {0, 0}, {-100, -90}, {0, 0}},
      color = {52, 64, 140}),
    Line(points = {{0, 0}, {100, 0}}, color = {52, 64, 140}, thickness = 0.5),
    Ellipse(extent = {{-10, -10}, {10, 10}}, lineColor = {52, 64, 140}, fillColor = {52, 64, 140},
      fillPattern = FillPattern.Solid)}));
end Multiplex5;
