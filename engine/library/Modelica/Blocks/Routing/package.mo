within Modelica.Blocks;
package Routing "Joining and splitting vectors of signals"
  extends Modelica.Icons.Package;

  block Multiplex2 "Joins 2 vectors into one"
    extends Icons.Block;
    parameter Integer n1 = 1 "Size of part 1";
    parameter Integer n2 = 1 "Size of part 2";
    RealInput u1[n1] "Part 1" annotation(Placement(transformation(extent = {{-140, 40}, {-100, 80}})));
    RealInput u2[n2] "Part 2" annotation(Placement(transformation(extent = {{-140, -80}, {-100, -40}})));
    RealOutput y[n1 + n2] "The whole" annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
  equation
    y = cat(1, u1, u2);
    annotation(Icon(graphics = {
      Line(points = {{-100, 60}, {0, 60}}, color = {52, 64, 140}),
      Line(points = {{-100, -60}, {0, -60}}, color = {52, 64, 140}),
      Rectangle(extent = {{-6, -80}, {6, 80}}, lineColor = {52, 64, 140}, fillColor = {52, 64, 140},
        fillPattern = FillPattern.Solid),
      Line(points = {{0, 0}, {100, 0}}, color = {52, 64, 140}, thickness = 0.5)}));
  end Multiplex2;

  block DeMultiplex2 "Splits a vector into 2"
    extends Icons.Block;
    parameter Integer n1 = 1 "Size of part 1";
    parameter Integer n2 = 1 "Size of part 2";
    RealInput u[n1 + n2] "The whole" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
    RealOutput y1[n1] "Part 1" annotation(Placement(transformation(extent = {{100, 50}, {120, 70}})));
    RealOutput y2[n2] "Part 2" annotation(Placement(transformation(extent = {{100, -70}, {120, -50}})));
  equation
    cat(1, y1, y2) = u;
    annotation(Icon(graphics = {
      Line(points = {{100, 60}, {0, 60}}, color = {52, 64, 140}),
      Line(points = {{100, -60}, {0, -60}}, color = {52, 64, 140}),
      Rectangle(extent = {{-6, -80}, {6, 80}}, lineColor = {52, 64, 140}, fillColor = {52, 64, 140},
        fillPattern = FillPattern.Solid),
      Line(points = {{0, 0}, {-100, 0}}, color = {52, 64, 140}, thickness = 0.5)}));
  end DeMultiplex2;

  block Multiplex3 "Joins 3 vectors into one"
    extends Icons.Block;
    parameter Integer n1 = 1 "Size of part 1";
    parameter Integer n2 = 1 "Size of part 2";
    parameter Integer n3 = 1 "Size of part 3";
    RealInput u1[n1] "Part 1" annotation(Placement(transformation(extent = {{-140, 50}, {-100, 90}})));
    RealInput u2[n2] "Part 2" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
    RealInput u3[n3] "Part 3" annotation(Placement(transformation(extent = {{-140, -90}, {-100, -50}})));
    RealOutput y[n1 + n2 + n3] "The whole" annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
  equation
    y = cat(1, u1, u2, u3);
    annotation(Icon(graphics = {
      Line(points = {{-100, 70}, {0, 70}}, color = {52, 64, 140}),
      Line(points = {{-100, 0}, {0, 0}}, color = {52, 64, 140}),
      Line(points = {{-100, -70}, {0, -70}}, color = {52, 64, 140}),
      Rectangle(extent = {{-6, -80}, {6, 80}}, lineColor = {52, 64, 140}, fillColor = {52, 64, 140},
        fillPattern = FillPattern.Solid),
      Line(points = {{0, 0}, {100, 0}}, color = {52, 64, 140}, thickness = 0.5)}));
  end Multiplex3;

  block DeMultiplex3 "Splits a vector into 3"
    extends Icons.Block;
    parameter Integer n1 = 1 "Size of part 1";
    parameter Integer n2 = 1 "Size of part 2";
    parameter Integer n3 = 1 "Size of part 3";
    RealInput u[n1 + n2 + n3] "The whole" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
    RealOutput y1[n1] "Part 1" annotation(Placement(transformation(extent = {{100, 60}, {120, 80}})));
    RealOutput y2[n2] "Part 2" annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
    RealOutput y3[n3] "Part 3" annotation(Placement(transformation(extent = {{100, -80}, {120, -60}})));
  equation
    cat(1, y1, y2, y3) = u;
    annotation(Icon(graphics = {
      Line(points = {{100, 70}, {0, 70}}, color = {52, 64, 140}),
      Line(points = {{100, 0}, {0, 0}}, color = {52, 64, 140}),
      Line(points = {{100, -70}, {0, -70}}, color = {52, 64, 140}),
      Rectangle(extent = {{-6, -80}, {6, 80}}, lineColor = {52, 64, 140}, fillColor = {52, 64, 140},
        fillPattern = FillPattern.Solid),
      Line(points = {{0, 0}, {-100, 0}}, color = {52, 64, 140}, thickness = 0.5)}));
  end DeMultiplex3;

  block Replicator "Repeats a signal in every element of a vector"
    extends Interfaces.SIMO;
  equation
    y = fill(u, nout);
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {80, 0}}, color = {52, 64, 140}),
      Line(points = {{80, 40}, {0, 0}, {80, -40}}, color = {52, 64, 140}),
      Ellipse(extent = {{-8, -8}, {8, 8}}, lineColor = {52, 64, 140}, fillColor = {52, 64, 140},
        fillPattern = FillPattern.Solid)}));
  end Replicator;

  block RealPassThrough "Passes a signal on unchanged"
    extends Interfaces.SISO;
  equation
    y = u;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {100, 0}}, color = {52, 64, 140}, thickness = 0.5)}));
  end RealPassThrough;
end Routing;
