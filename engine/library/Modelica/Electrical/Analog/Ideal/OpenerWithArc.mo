within Modelica.Electrical.Analog.Ideal;
model OpenerWithArc "A switch that a signal opens, drawing an arc"
  extends Interfaces.IdealSwitchWithArc;
  BooleanInput control "True to open"
    annotation(Placement(transformation(origin = {0, 110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
equation
  off = control;
  annotation(Icon(graphics = {
    Line(points = {{0, 100}, {0, 24}}, color = {186, 60, 160}, pattern = LinePattern.Dash)}));
end OpenerWithArc;
