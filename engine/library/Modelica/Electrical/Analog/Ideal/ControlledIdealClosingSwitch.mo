within Modelica.Electrical.Analog.Ideal;
model ControlledIdealClosingSwitch "A switch that a high potential closes"
  extends Interfaces.IdealSwitch;
  extends Interfaces.VoltageControlled;
equation
  off = control.v < level;
  annotation(Icon(graphics = {
    Line(points = DynamicSelect({{-40, 0}, {34, 42}},
        if off then {{-40, 0}, {34, 42}} else {{-40, 0}, {40, 4}}), color = {24, 100, 200}, thickness = 0.5)}));
end ControlledIdealClosingSwitch;
