within Modelica.Mechanics.MultiBody.Joints;
model RollingWheelSet "Keeps two upright wheels on one axle rolling without slip on the plane z = 0"
  extends Internal.Drawn;
  parameter SI.Radius radius "Radius of the wheels";
  parameter SI.Distance track "Distance between the wheels";
  parameter StateSelect stateSelect = StateSelect.default "Preference for its coordinates as states";
  Interfaces.Frame_a frameMiddle "On the axle, between the wheels, with its x axis forwards"
    annotation(Placement(transformation(origin = {0, -20}, extent = {{-16, -16}, {16, 16}}, rotation = 90)));
  Interfaces.Frame_a frame1 "Turns with the left wheel"
    annotation(Placement(transformation(extent = {{-96, -16}, {-64, 16}})));
  Interfaces.Frame_b frame2 "Turns with the right wheel"
    annotation(Placement(transformation(extent = {{64, -16}, {96, 16}})));
  Rotational.Interfaces.Flange_a axis1 "Drives the left wheel"
    annotation(Placement(transformation(extent = {{-110, 90}, {-90, 110}})));
  Rotational.Interfaces.Flange_a axis2 "Drives the right wheel"
    annotation(Placement(transformation(extent = {{90, 90}, {110, 110}})));
  Rotational.Interfaces.Flange_b support "The housing of the drives"
    annotation(Placement(transformation(extent = {{-10, 70}, {10, 90}})));
  SI.Position x(start = 0, stateSelect = stateSelect) "Position along the world's x axis";
  SI.Position y(start = 0, stateSelect = stateSelect) "Position along the world's y axis";
  SI.Angle phi(start = 0, stateSelect = stateSelect) "Heading";
  SI.Angle theta1(start = 0, stateSelect = stateSelect) "Angle of the left wheel";
  SI.Angle theta2(start = 0, stateSelect = stateSelect) "Angle of the right wheel";
  SI.AngularVelocity der_theta1(start = 0, stateSelect = stateSelect) "Speed of the left wheel";
  SI.AngularVelocity der_theta2(start = 0, stateSelect = stateSelect) "Speed of the right wheel";
protected
  SI.Force sides[2] = {frame1.f*frame1.R.T, frame2.f*frame2.R.T}*frameMiddle.R.T[1, :] "Forwards, on each hub";
  SI.Force push = frameMiddle.f[1] + sum(sides);
  SI.Torque yaw = frameMiddle.t[3] + frame1.t*frame1.R.T[:, 3] + frame2.t*frame2.R.T[:, 3] + track/2*(sides[2]
    - sides[1]);
  Internal.Bar axle(r = frame2.r_0, lengthDirection = frameMiddle.R.T[2, :], length = track,
    diameter = track/world.defaultWidthFraction, color = Types.Defaults.RodColor,
    specularCoefficient = specularCoefficient) if drawn;
equation
  Connections.root(frameMiddle.R);
  Connections.branch(frameMiddle.R, frame1.R);
  Connections.branch(frameMiddle.R, frame2.R);
  {axis1.phi, axis2.phi, support.phi} = {theta1, theta2, 0};
  {der(theta1), der(theta2)} = {der_theta1, der_theta2};
  {der(x), der(y)} = radius*(der_theta1 + der_theta2)/2*{cos(phi), sin(phi)};
  der(phi) = radius*(der_theta2 - der_theta1)/track;
  frameMiddle.R = Frames.planarRotation({0, 0, 1}, phi, der(phi));
  frame1.R = Frames.absoluteRotation(frameMiddle.R, Frames.planarRotation({0, 1, 0}, theta1, der_theta1));
  frame2.R = Frames.absoluteRotation(frameMiddle.R, Frames.planarRotation({0, 1, 0}, theta2, der_theta2));
  frameMiddle.r_0 = {x, y, radius};
  frame1.r_0 = frameMiddle.r_0 + track/2*frameMiddle.R.T[2, :];
  frame2.r_0 = frameMiddle.r_0 - track/2*frameMiddle.R.T[2, :];
  // The loads do no net work when either wheel turns.
  radius*(push/2 - yaw/track) + frame1.t[2] + axis1.tau = 0;
  radius*(push/2 + yaw/track) + frame2.t[2] + axis2.tau = 0;
  annotation(Icon(graphics = {
    Line(points = {{-100, -80}, {100, -80}}, color = {45, 55, 72}, thickness = 0.5),
    Rectangle(extent = {{-80, -6}, {80, 6}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
      fillPattern = FillPattern.Solid),
    Rectangle(extent = {{-72, -80}, {-48, 80}}, lineColor = {45, 55, 72}, fillColor = {222, 84, 76},
      fillPattern = FillPattern.Solid, radius = 10),
    Rectangle(extent = {{48, -80}, {72, 80}}, lineColor = {45, 55, 72}, fillColor = {222, 84, 76},
      fillPattern = FillPattern.Solid, radius = 10),
    Text(extent = {{-150, -126}, {150, -90}}, textString = "%name", textColor = {45, 55, 72})}));
end RollingWheelSet;
