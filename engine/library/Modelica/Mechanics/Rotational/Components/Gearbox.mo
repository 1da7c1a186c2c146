within Modelica.Mechanics.Rotational.Components;
model Gearbox "A lossy gear, followed by a spring and damper with play"
  extends Interfaces.PartialElementaryTwoFlangesAndSupport2;
  extends Losses.PartialElementaryConditionalHeatPortWithoutT;
  parameter Real ratio(start = 1) "Turns of flange_a for one turn of flange_b";
  parameter Real lossTable[:, 5] = [0, 1, 1, 0, 0]
    "Rows of speed, efficiency when flange_a drives and when flange_b does, and bearing friction in those two cases";
  parameter SI.RotationalSpringConstant c(min = 0, start = 1e5) "Stiffness";
  parameter SI.RotationalDampingConstant d(min = 0, start = 0) "Damping";
  parameter SI.Angle b(min = 0) = 0 "Total play";
  parameter StateSelect stateSelect = StateSelect.prefer "Preference for phi_rel and w_rel as states";
  SI.Angle phi_rel(start = 0, nominal = 1e-4) = elastoBacklash.phi_rel "Twist, with the play";
  SI.AngularVelocity w_rel(start = 0) = elastoBacklash.w_rel "Its rate";
  SI.AngularAcceleration a_rel(start = 0) = elastoBacklash.a_rel "Its acceleration";
  LossyGear lossyGear(ratio = ratio, lossTable = lossTable, useSupport = true) "The gear"
    annotation(Placement(transformation(extent = {{-60, -20}, {-20, 20}})));
  ElastoBacklash elastoBacklash(b = b, c = c, d = d, stateSelect = stateSelect) "The spring"
    annotation(Placement(transformation(extent = {{20, -20}, {60, 20}})));
protected
  Sources.Position housing(exact = true, phi_ref = phi_support);
equation
  connect(flange_a, lossyGear.flange_a);
  connect(lossyGear.flange_b, elastoBacklash.flange_a);
  connect(elastoBacklash.flange_b, flange_b);
  connect(lossyGear.support, housing.flange);
  lossPower = lossyGear.lossPower + elastoBacklash.lossPower;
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
    Text(extent = {{-150, -146}, {150, -118}}, textString = "ratio=%ratio", textColor = {96, 108, 126}),
    Line(points = {{78, 22}, {78, -22}, {92, -22}}, color = {45, 55, 72}, thickness = 0.5)}));
end Gearbox;
