within Modelica.Mechanics.Rotational.Components;
model LossyGear "A gear with friction in its teeth and bearings, which can stick"
  extends Interfaces.PartialElementaryTwoFlangesAndSupport2;
  extends Internal.StickSlip;
  extends Losses.PartialElementaryConditionalHeatPortWithoutT;
  parameter Real ratio(start = 1) "Turns of flange_a for one turn of flange_b";
  parameter Real lossTable[:, 5] = [0, 1, 1, 0, 0]
    "Rows of speed, efficiency when flange_a drives and when flange_b does, and bearing friction in those two cases";
  SI.Angle phi_a = flange_a.phi - phi_support "Angle of flange_a against the housing";
  SI.Angle phi_b = flange_b.phi - phi_support "Angle of flange_b against the housing";
  SI.AngularVelocity w_a "Speed of flange_a";
  SI.AngularAcceleration a_a "Its acceleration";
  SI.Torque tauLoss "Friction, as felt at flange_a";
protected
  function losses "Friction if flange_a drives, and if flange_b does"
    input Real table[:, 5];
    input Real speed;
    input Real torque "At flange_a, in the direction of motion";
    output Real friction[2];
  algorithm
    friction := {1 - Internal.lookUp(table[:, {1, 2}], speed), 1 - 1/Internal.lookUp(table[:, {1, 3}], speed)}*torque
      + {Internal.lookUp(table[:, {1, 4}], speed), Internal.lookUp(table[:, {1, 5}], speed)};
    annotation(Inline = true);
  end losses;
  parameter Boolean lossless = min(lossTable[:, 2:3]) >= 1 and max(abs(lossTable[:, 4:5])) <= 0;
  SI.Torque running[2] = losses(lossTable, direction*w_a, direction*flange_a.tau);
equation
  phi_a = ratio*phi_b;
  der(phi_a) = w_a;
  der(w_a) = a_a;
  flange_b.tau = -ratio*(flange_a.tau - tauLoss);
  free = lossless;
  slipSpeed = w_a;
  slipAcceleration = a_a;
  friction = tauLoss;
  // Either flange may drive. The one that does is the one whose law gives the greater loss.
  sliding = if running[1] > running[2] then running[1] else running[2];
  breakaway = max(losses(lossTable, 0, if held < 0 then -flange_a.tau else flange_a.tau));
  lossPower = tauLoss*w_a;
  annotation(Icon(graphics = {
    Line(points = {{0, -60}, {0, -100}}, color = {45, 55, 72}),
    Rectangle(extent = {{-100, -8}, {100, 8}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
      fillPattern = FillPattern.Solid),
    Rectangle(extent = {{-74, -60}, {74, 60}}, lineColor = {45, 55, 72}, fillColor = {253, 230, 220},
      fillPattern = FillPattern.Solid, radius = 14),
    Ellipse(extent = {{-62, -22}, {-18, 22}}, lineColor = {45, 55, 72}, fillColor = {240, 176, 48},
      fillPattern = FillPattern.Solid),
    Ellipse(extent = {{-18, -41}, {64, 41}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
      fillPattern = FillPattern.Solid),
    Text(extent = {{-150, 68}, {150, 104}}, textString = "%name", textColor = {45, 55, 72}),
    Text(extent = {{-150, -146}, {150, -118}}, textString = "ratio=%ratio", textColor = {96, 108, 126})}));
end LossyGear;
