within Modelica.Electrical.Analog.Ideal;
model ControlledIdealOpeningSwitch "A switch that a high potential opens"
  extends Interfaces.IdealSwitch;
  extends Interfaces.VoltageControlled;
equation
  off = control.v > level;
  annotation(Icon(graphics = {
    Line(points = {{-40, 0}, {46, 12}}, color = {24, 100, 200}, thickness = 0.5)}));
end ControlledIdealOpeningSwitch;
