within Modelica.Blocks.Logical;
block ZeroCrossing "True at each instant when the input changes sign"
  extends Interfaces.partialBooleanSO;
  RealInput u "Input" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  BooleanInput enable "Crossings count only while this is true"
    annotation(Placement(transformation(origin = {0, -120}, extent = {{-20, -20}, {20, 20}}, rotation = 90)));
protected
  Boolean above(start = false, fixed = true) = u >= 0;
initial equation
  pre(enable) = false;
equation
  y = enable and pre(enable) and change(above);
  annotation(Icon(graphics = {
    Line(points = {{-80, 0}, {80, 0}}, color = {150, 158, 170}),
    Line(points = {{-76, -50}, {-20, -50}, {20, 50}, {76, 50}}, color = {52, 64, 140}, thickness = 0.5,
      smooth = Smooth.Bezier),
    Ellipse(extent = {{-9, -9}, {9, 9}}, lineColor = {186, 60, 160}, fillColor = {186, 60, 160},
      fillPattern = FillPattern.Solid)}));
end ZeroCrossing;
