within Modelica.Mechanics.MultiBody.Forces;
model SpringDamperSeries "A spring and a damper, one behind the other"
  extends Internal.Coil;
  extends Internal.Dashpot;
  extends Interfaces.PartialLineForce;
  parameter SI.TranslationalDampingConstant d(min = 0) = 0 "Damping";
  parameter SI.Length s_damper_start = 0 "First length of the damper";
  SI.Position s_damper(start = s_damper_start, fixed = true) "Length of the damper";
equation
  from = frame_a.r_0;
  along = e_rel_0;
  span = s;
  f = c*(s - s_damper - s_unstretched);
  d*der(s_damper) = f;
  lossPower = f*der(s_damper);
  annotation(Icon(graphics = {
    Line(points = {{-100, 0}, {-80, 0}, {-70, 26}, {-54, -26}, {-38, 26}, {-22, -26}, {-12, 0}, {20, 0}}, color = {26,
      134, 96}, thickness = 0.5),
    Line(points = {{76, 26}, {20, 26}, {20, -26}, {76, -26}}, color = {26, 134, 96}, thickness = 0.5),
    Line(points = {{46, 18}, {46, -18}, {46, 0}, {100, 0}}, color = {26, 134, 96}, thickness = 0.5),
    Text(extent = {{-150, 44}, {150, 80}}, textString = "%name", textColor = {45, 55, 72})}));
end SpringDamperSeries;
