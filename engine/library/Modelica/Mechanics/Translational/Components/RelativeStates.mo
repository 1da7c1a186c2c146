within Modelica.Mechanics.Translational.Components;
model RelativeStates "Makes the motion of one flange against another a pair of states"
  extends Interfaces.PartialTwoFlanges;
  parameter StateSelect stateSelect = StateSelect.prefer "Preference for them as states";
  SI.Position s_rel(start = 0, stateSelect = stateSelect) "Position of flange_b against flange_a";
  SI.Velocity v_rel(start = 0, stateSelect = stateSelect) "Its speed";
  SI.Acceleration a_rel(start = 0) "Its acceleration";
equation
  flange_b.s = flange_a.s + s_rel;
  der(s_rel) = v_rel;
  der(v_rel) = a_rel;
  flange_a.f = 0;
  flange_b.f = 0;
  annotation(Icon(graphics = {
    Line(points = {{-100, 0}, {100, 0}}, color = {26, 134, 96}, pattern = LinePattern.Dash),
    Ellipse(extent = {{-40, -40}, {40, 40}}, lineColor = {26, 134, 96}, fillColor = {255, 255, 255},
      fillPattern = FillPattern.Solid),
    Text(extent = {{-30, -28}, {30, 28}}, textString = "Δ", textColor = {26, 134, 96}),
    Text(extent = {{-150, 50}, {150, 86}}, textString = "%name", textColor = {45, 55, 72})}));
end RelativeStates;
