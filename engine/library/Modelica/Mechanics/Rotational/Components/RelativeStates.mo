within Modelica.Mechanics.Rotational.Components;
model RelativeStates "Makes the motion of one flange against another a pair of states"
  extends Interfaces.PartialTwoFlanges;
  parameter StateSelect stateSelect = StateSelect.prefer "Preference for them as states";
  parameter SI.Angle phi_nominal(min = 0) = 1.0 "Usual size of phi_rel";
  SI.Angle phi_rel(start = 0, stateSelect = stateSelect, nominal = if phi_nominal > 0 then phi_nominal else 1)
    "Position of flange_b against flange_a";
  SI.AngularVelocity w_rel(start = 0, stateSelect = stateSelect) "Its speed";
  SI.AngularAcceleration a_rel(start = 0) "Its acceleration";
equation
  flange_b.phi = flange_a.phi + phi_rel;
  der(phi_rel) = w_rel;
  der(w_rel) = a_rel;
  flange_a.tau = 0;
  flange_b.tau = 0;
  annotation(Icon(graphics = {
    Line(points = {{-100, 0}, {100, 0}}, color = {45, 55, 72}, pattern = LinePattern.Dash),
    Ellipse(extent = {{-40, -40}, {40, 40}}, lineColor = {45, 55, 72}, fillColor = {255, 255, 255},
      fillPattern = FillPattern.Solid),
    Text(extent = {{-30, -28}, {30, 28}}, textString = "Δ", textColor = {45, 55, 72}),
    Text(extent = {{-150, 50}, {150, 86}}, textString = "%name", textColor = {45, 55, 72})}));
end RelativeStates;
