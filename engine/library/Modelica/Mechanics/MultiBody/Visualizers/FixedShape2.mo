within Modelica.Mechanics.MultiBody.Visualizers;
model FixedShape2 "A shape along a rigid link, whose sizes may vary"
  extends Interfaces.PartialElementaryJoint;
  extends Internal.Drawn;
  parameter Types.ShapeType shapeType = "box" "Its form";
  input SI.Position r[3] = {1, 0, 0} "From frame_a to frame_b, in frame_a";
  input SI.Position r_shape[3] = {0, 0, 0} "From frame_a to where the shape begins";
  input Types.Axis lengthDirection = Modelica.Units.Conversions.to_unit1(r - r_shape) "Direction of its length";
  input Types.Axis widthDirection = {0, 1, 0} "Direction of its width";
  input SI.Length length = Modelica.Math.Vectors.length(r - r_shape) "Length";
  input SI.Distance width = 0.1 "Width";
  input SI.Distance height = width "Height";
  input Types.ShapeExtra extra = 0.0 "A further size, which depends on the form";
  input Types.Color color = {0, 128, 255} "Colour";
protected
  Advanced.Shape shape(R = frame_a.R, r = frame_a.r_0, shapeType = shapeType, r_shape = r_shape,
    lengthDirection = lengthDirection, widthDirection = widthDirection, length = length, width = width, height = height,
    extra = extra, color = color, specularCoefficient = specularCoefficient) if drawn;
equation
  frame_b.R = frame_a.R;
  frame_b.r_0 = frame_a.r_0 + r*frame_a.R.T;
  frame_a.f = -frame_b.f;
  frame_a.t = -frame_b.t - cross(r, frame_b.f);
  annotation(Icon(graphics = {
    Rectangle(extent = {{-90, -40}, {70, 25}}, lineColor = {45, 55, 72}, fillColor = {224, 237, 253},
      fillPattern = FillPattern.Solid),
    Polygon(points = {{-90, 25}, {-70, 50}, {90, 50}, {90, -15}, {70, -40}, {70, 25}}, lineColor = {45, 55, 72},
      fillColor = {184, 194, 208}, fillPattern = FillPattern.Solid),
    Text(extent = {{-150, 60}, {150, 96}}, textString = "%name", textColor = {45, 55, 72})}));
end FixedShape2;
