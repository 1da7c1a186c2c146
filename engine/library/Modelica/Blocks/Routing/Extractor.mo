within Modelica.Blocks.Routing;
block Extractor "Picks the element of a vector that a signal names"
  extends Interfaces.MISO;
  parameter Boolean allowOutOfRange = false "Whether an index outside the vector is allowed";
  parameter Real outOfRangeValue = 1e10 "The output for such an index";
  IntegerInput index "Which element"
    annotation(Placement(transformation(origin = {0, -120}, extent = {{-20, -20}, {20, 20}}, rotation = 90)));
equation
  assert(allowOutOfRange or index >= 1 and index <= nin, "the index names no element of the input");
  y = if index >= 1 and index <= nin then u[max(1, min(nin, index))] else outOfRangeValue;
  annotation(Icon(graphics = {
    Line(points = {{-100, 0}, {-70, 0}, {-40, 45}, {40, 0}, {100, 0}}, color = {52, 64, 140}, thickness = 0.5),
    Line(points = {{0, -100}, {0, 22}}, color = {224, 128, 24}, pattern = LinePattern.Dash)}));
end Extractor;
