within Modelica.Mechanics.Rotational.Components;
model ElastoBacklash2 "A spring and damper with play, whose damping acts in full from the first touch"
  extends Interfaces.PartialCompliantWithRelativeStates;
  extends Losses.PartialElementaryConditionalHeatPortWithoutT;
  parameter SI.RotationalSpringConstant c(min = 0, start = 1e5) "Stiffness";
  parameter SI.RotationalDampingConstant d(min = 0, start = 0) "Damping";
  parameter SI.Angle b(min = 0) = 0 "Total play";
  parameter SI.Angle phi_rel0 = 0 "Twist in the middle of the play";
protected
  SI.Angle twist = phi_rel - phi_rel0;
equation
  // The teeth can push but not pull.
  tau = if b <= 1e-10 then c*twist + d*w_rel elseif twist > b/2 then max(c*(twist - b/2) + d*w_rel, 0)
    elseif twist < -b/2 then min(c*(twist + b/2) + d*w_rel, 0) else 0;
  lossPower = if b <= 1e-10 or noEvent(abs(tau) > 0) then d*w_rel^2 else 0;
  annotation(Icon(graphics = {
    Line(points = {{-100, 0}, {-76, 0}, {-66, 24}, {-48, -24}, {-30, 24}, {-12, -24}, {-2, 0}, {20, 0}}, color = {45,
      55, 72}, thickness = 0.5),
    Line(points = {{60, 20}, {60, 36}, {20, 36}, {20, -36}, {60, -36}, {60, -20}}, color = {45, 55, 72},
      thickness = 0.5),
    Line(points = {{40, 24}, {40, -24}, {40, 0}, {100, 0}}, color = {45, 55, 72}, thickness = 0.5),
    Text(extent = {{-150, 50}, {150, 86}}, textString = "%name", textColor = {45, 55, 72}),
    Text(extent = {{-150, -76}, {150, -48}}, textString = "b=%b", textColor = {96, 108, 126})}));
end ElastoBacklash2;
