within Modelica.Blocks.Routing;
block Multiplex4 "Joins 4 vectors into one"
  extends Icons.Block;
  parameter Integer n1 = 1 "Size of part 1";
  parameter Integer n2 = 1 "Size of part 2";
  parameter Integer n3 = 1 "Size of part 3";
  parameter Integer n4 = 1 "Size of part 4";
  RealInput u1[n1] "Part 1" annotation(Placement(transformation(extent = {{-140, 70}, {-100, 110}})));
  RealInput u2[n2] "Part 2" annotation(Placement(transformation(extent = {{-140, 10}, {-100, 50}})));
  RealInput u3[n3] "Part 3" annotation(Placement(transformation(extent = {{-140, -50}, {-100, -10}})));
  RealInput u4[n4] "Part 4" annotation(Placement(transformation(extent = {{-140, -110}, {-100, -70}})));
  RealOutput y[n1 + n2 + n3 + n4] "The whole" annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
equation
  y = cat(1, u1, u2, u3, u4);
  annotation(Icon(graphics = {
    Line(points = {{-100, 90}, {0, 0}, {-100, 30}, {0, 0}, {-100, -30}, {0, 0}, {-100, -90}, {0, 0}}, color = {52,
      64, 140}),
    Line(points = {{0, 0}, {100, 0}}, color = {52, 64, 140}, thickness = 0.5),
    Ellipse(extent = {{-10, -10}, {10, 10}}, lineColor = {52, 64, 140}, fillColor = {52, 64, 140},
      fillPattern = FillPattern.Solid)}));
end Multiplex4;
