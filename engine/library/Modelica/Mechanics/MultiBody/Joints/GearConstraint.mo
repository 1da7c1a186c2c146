within Modelica.Mechanics.MultiBody.Joints;
model GearConstraint "Two shafts in one housing, geared to each other"
  extends Interfaces.PartialTwoFrames;
  Interfaces.Frame_a bearing "The housing"
    annotation(Placement(transformation(origin = {0, -100}, extent = {{-16, -16}, {16, 16}}, rotation = 90)));
  parameter Real ratio(start = 2) "Turns of frame_a for one turn of frame_b";
  parameter Types.Axis n_a = {1, 0, 0} "Axis of frame_a, in the housing" annotation(Evaluate = true);
  parameter Types.Axis n_b = {1, 0, 0} "Axis of frame_b, in the housing" annotation(Evaluate = true);
  parameter SI.Position r_a[3] = {0, 0, 0} "From the housing to frame_a";
  parameter SI.Position r_b[3] = {0, 0, 0} "From the housing to frame_b";
  parameter StateSelect stateSelect = StateSelect.default "Preference for phi_b and w_b as states";
  SI.Angle phi_b(start = 0, stateSelect = stateSelect) = shaft_b.phi "Angle of frame_b in the housing";
  SI.AngularVelocity w_b(start = 0, stateSelect = stateSelect) = der(phi_b) "Its speed";
  SI.AngularAcceleration a_b(start = 0) = der(w_b) "Its acceleration";
protected
  Parts.FixedTranslation arm_a(r = r_a, animation = false);
  Parts.FixedTranslation arm_b(r = r_b, animation = false);
  Revolute shaft_a(n = n_a, useAxisFlange = true, animation = false);
  Revolute shaft_b(n = n_b, useAxisFlange = true, animation = false);
  Rotational.Components.IdealGear gear(ratio = ratio);
equation
  connect(bearing, arm_a.frame_a);
  connect(bearing, arm_b.frame_a);
  connect(arm_a.frame_b, shaft_a.frame_a);
  connect(arm_b.frame_b, shaft_b.frame_a);
  connect(shaft_a.frame_b, frame_a);
  connect(shaft_b.frame_b, frame_b);
  connect(shaft_a.axis, gear.flange_a);
  connect(shaft_b.axis, gear.flange_b);
  annotation(Icon(graphics = {
    Line(points = {{0, -100}, {0, 0}}, color = {45, 55, 72}, thickness = 0.5),
    Rectangle(extent = {{-100, -8}, {100, 8}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
      fillPattern = FillPattern.Solid),
    Ellipse(extent = {{-66, -24}, {-18, 24}}, lineColor = {45, 55, 72}, fillColor = {240, 176, 48},
      fillPattern = FillPattern.Solid),
    Ellipse(extent = {{-18, -44}, {70, 44}}, lineColor = {45, 55, 72}, fillColor = {222, 84, 76},
      fillPattern = FillPattern.Solid),
    Text(extent = {{-150, 56}, {150, 92}}, textString = "%name", textColor = {45, 55, 72})}));
end GearConstraint;
