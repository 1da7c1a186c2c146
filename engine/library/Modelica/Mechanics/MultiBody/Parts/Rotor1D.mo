within Modelica.Mechanics.MultiBody.Parts;
model Rotor1D "A spinning inertia whose gyroscopic torque acts on a frame"
  extends Rotational.Interfaces.PartialTwoFlanges;
  extends Internal.Mounted;
  extends Internal.Drawn;
  parameter SI.Inertia J(min = 0, start = 1) "Inertia about its axis; the carrier must include it too";
  parameter Types.Axis n = {1, 0, 0} "Its axis, in frame_a";
  parameter Boolean exact = true "Whether the carrier's angular acceleration acts on it" annotation(Evaluate = true);
  parameter StateSelect stateSelect = StateSelect.default "Preference for phi and w as states";
  parameter SI.Position r_center[3] = zeros(3) "From frame_a to the middle of the drawn cylinder";
  parameter SI.Distance cylinderLength = 2*world.defaultJointLength "Its length";
  parameter SI.Distance cylinderDiameter = 2*world.defaultJointWidth "Its diameter";
  input Types.Color cylinderColor = Types.Defaults.RodColor "Its colour";
  SI.Angle phi(start = 0, stateSelect = stateSelect) "Angle against the carrier";
  SI.AngularVelocity w(start = 0, stateSelect = stateSelect) "Its speed";
  SI.AngularAcceleration a(start = 0) "Its acceleration";
protected
  parameter Real e[3] = Modelica.Math.Vectors.normalizeWithAssert(n);
  SI.AngularAcceleration gain = if world.driveTrainMechanics3D then e*der(spin) else 0 "Of the carrier, about n";
  Internal.Bar drum(R = Frames.Orientation(Frames.TransformationMatrices.planarRotation(e, phi)*axes, spin),
    r = origin + r_center*axes, r_shape = -cylinderLength/2*e, lengthDirection = e, length = cylinderLength,
    diameter = cylinderDiameter, color = cylinderColor, specularCoefficient = specularCoefficient) if drawn
    and world.driveTrainMechanics3D;
equation
  flange_a.phi = phi;
  flange_b.phi = phi;
  der(phi) = w;
  der(w) = a;
  flange_a.tau + flange_b.tau = J*(a + (if exact then gain else 0));
  // The flanges bring the drive's torque; the frame gives the rest of the change of momentum.
  reaction = J*(w*cross(spin, e) - gain*e);
  annotation(Icon(graphics = {
    Rectangle(extent = {{-100, -8}, {100, 8}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
      fillPattern = FillPattern.Solid),
    Rectangle(extent = {{-45, -50}, {45, 50}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
      fillPattern = FillPattern.Solid, radius = 8),
    Line(points = {{-70, -20}, {-70, -62}, {70, -62}, {70, -20}}, color = {45, 55, 72}, thickness = 0.5),
    Text(extent = {{-150, 60}, {150, 96}}, textString = "%name", textColor = {45, 55, 72})}));
end Rotor1D;
