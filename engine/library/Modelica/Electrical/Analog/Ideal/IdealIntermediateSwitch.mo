within Modelica.Electrical.Analog.Ideal;
model IdealIntermediateSwitch "Two lines that a signal crosses over"
  extends Interfaces.Crossover;
  BooleanInput control "True to cross"
    annotation(Placement(transformation(origin = {0, 120}, extent = {{-20, -20}, {20, 20}}, rotation = 270)));
equation
  crossed = control;
  annotation(Icon(graphics = {
    Line(points = {{0, 100}, {0, 24}}, color = {186, 60, 160}, pattern = LinePattern.Dash)}));
end IdealIntermediateSwitch;
