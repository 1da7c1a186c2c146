within Modelica.Electrical.Analog.Ideal;
model CloserWithArc "A switch that a signal closes, and that draws an arc on opening"
  extends Interfaces.IdealSwitchWithArc;
  BooleanInput control "True to close"
    annotation(Placement(transformation(origin = {0, 110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
equation
  off = not control;
  annotation(Icon(graphics = {
    Line(points = {{0, 100}, {0, 24}}, color = {186, 60, 160}, pattern = LinePattern.Dash)}));
end CloserWithArc;
