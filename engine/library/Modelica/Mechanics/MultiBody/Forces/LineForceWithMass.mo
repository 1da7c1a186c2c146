within Modelica.Mechanics.MultiBody.Forces;
model LineForceWithMass "A line between two frames, for one-dimensional parts to pull along, with a point mass on it"
  extends Internal.Tether;
  parameter SI.Mass m(min = 0) = 0 "The mass";
  parameter Real lengthFraction(min = 0, max = 1) = 0.5 "Where it sits, from 0 at frame_a to 1 at frame_b";
  parameter Boolean animateLine = true "Whether the line is drawn" annotation(Evaluate = true);
  parameter Boolean animateMass = true "Whether the mass is drawn" annotation(Evaluate = true);
  parameter Types.ShapeType lineShapeType = "cylinder" "Shape of the line";
  input SI.Length lineShapeWidth = world.defaultArrowDiameter "Its width";
  input SI.Length lineShapeHeight = lineShapeWidth "Its height";
  parameter Types.ShapeExtra lineShapeExtra = 0.0 "Its further size, as for any shape";
  input Types.Color lineShapeColor = Types.Defaults.SensorColor "Its colour";
  input Real massDiameter = world.defaultBodyDiameter "Size of the drawn mass";
protected
  Internal.PointLoad load(m = m, r = frame_a.r_0 + lengthFraction*r_rel_0);
  ModelicaServices.Animation.Shape line(shapeType = lineShapeType, r = frame_a.r_0, lengthDirection = e_rel_0,
    length = length, width = lineShapeWidth, height = lineShapeHeight, extra = lineShapeExtra, color = lineShapeColor,
    specularCoefficient = specularCoefficient) if world.enableAnimation and animateLine;
  Internal.Ball ball(r = load.r, diameter = massDiameter, color = massColor) if world.enableAnimation and animateMass
    and m > 0;
equation
  carried = {(1 - lengthFraction)*load.f, lengthFraction*load.f};
  annotation(Icon(graphics = {
    Ellipse(extent = {{-22, -22}, {22, 22}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
      fillPattern = FillPattern.Solid)}));
end LineForceWithMass;
