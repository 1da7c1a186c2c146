within Modelica.Blocks.Logical;
block LogicalDelay "Delays the fall of a Boolean on one output, and its rise on the other"
  extends Interfaces.partialBooleanSI;
  parameter SI.Time delayTime(min = 0) = 0 "The delay";
  BooleanOutput y1 "Turns true at once and false late"
    annotation(Placement(transformation(extent = {{100, 50}, {120, 70}})));
  BooleanOutput y2 "Turns true late and false at once"
    annotation(Placement(transformation(extent = {{100, -70}, {120, -50}})));
protected
  discrete SI.Time due;
initial equation
  due = time - delayTime;
  pre(u) = u;
equation
  when change(u) then
    due = time + delayTime;
  end when;
  y1 = u or time < due;
  y2 = u and time >= due;
  annotation(Icon(graphics = {
    Line(points = {{-76, 15}, {-45, 15}, {-45, 65}, {45, 65}, {45, 15}, {76, 15}}, color = {186, 60, 160},
      thickness = 0.5),
    Line(points = {{-76, -65}, {-15, -65}, {-15, -15}, {15, -15}, {15, -65}, {76, -65}}, color = {186, 60, 160},
      thickness = 0.5)}));
end LogicalDelay;
