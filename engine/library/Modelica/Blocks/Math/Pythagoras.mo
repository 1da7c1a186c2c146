within Modelica.Blocks.Math;
block Pythagoras "The third side of a right triangle"
  extends Interfaces.SI2SO;
  parameter Boolean u1IsHypotenuse = false "Whether u1 is the longest side";
  BooleanOutput valid "False if there is no such triangle"
    annotation(Placement(transformation(extent = {{100, -70}, {120, -50}})));
protected
  Real square = u1^2 + (if u1IsHypotenuse then -1 else 1)*u2^2;
equation
  valid = not u1IsHypotenuse or square >= 0;
  y = sqrt(max(square, 0));
  annotation(Icon(graphics = {
    Polygon(points = {{-60, -45}, {60, -45}, {60, 55}}, lineColor = {52, 64, 140}, fillColor = {255, 255, 255},
      fillPattern = FillPattern.Solid)}));
end Pythagoras;
