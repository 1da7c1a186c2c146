within Modelica.Mechanics.MultiBody.Joints;
model RollingWheel "Keeps a thin wheel rolling without slip on the plane z = 0"
  parameter SI.Radius radius "Radius";
  parameter StateSelect stateSelect = StateSelect.always "Preference for its coordinates as states";
  Interfaces.Frame_a frame_a "At the hub, with its y axis along the axle"
    annotation(Placement(transformation(extent = {{-16, -16}, {16, 16}})));
  SI.Position x(start = 0, stateSelect = stateSelect) "Position along the world's x axis";
  SI.Position y(start = 0, stateSelect = stateSelect) "Position along the world's y axis";
  SI.Angle angles[3](each start = 0, each stateSelect = stateSelect)
    "Turns about z, y and x that take the world's axes to the wheel's";
  SI.AngularVelocity der_angles[3](each start = 0, each stateSelect = stateSelect) "Their rates";
  SI.Position z "Height of the hub";
  SI.Force f_wheel_0[3] "Force from the ground, in the world's axes";
  SI.Force f_n = f_wheel_0[3] "Its upward part";
protected
  Real axle[3] = frame_a.R.T[2, :];
  Real upright = sqrt(1 - axle[3]^2) "Cosine of the lean";
  SI.Position spoke[3] = radius/upright*(axle[3]*axle - {0, 0, 1}) "From the hub to the ground";
  SI.Velocity slip[3] = cross(spoke, frame_a.R.w*frame_a.R.T) "Velocity that rolling gives the hub";
equation
  Connections.root(frame_a.R);
  der(angles) = der_angles;
  frame_a.R = Frames.axesRotations({3, 2, 1}, angles, der_angles);
  frame_a.r_0 = {x, y, z};
  z = radius*upright;
  // The point of the rim that touches the ground is at rest.
  {der(x), der(y)} = slip[1:2];
  f_wheel_0 = -frame_a.f*frame_a.R.T;
  frame_a.t = cross(frame_a.R.T*spoke, frame_a.f);
  assert(noEvent(upright > 0.14), "the wheel has fallen over");
  annotation(Icon(graphics = {
    Line(points = {{-100, -80}, {100, -80}}, color = {45, 55, 72}, thickness = 0.5),
    Ellipse(extent = {{-80, -80}, {80, 80}}, lineColor = {45, 55, 72}, fillColor = {222, 84, 76},
      fillPattern = FillPattern.Solid),
    Ellipse(extent = {{-56, -56}, {56, 56}}, lineColor = {45, 55, 72}, fillColor = {255, 255, 255},
      fillPattern = FillPattern.Solid),
    Text(extent = {{-150, 90}, {150, 126}}, textString = "%name", textColor = {45, 55, 72})}));
end RollingWheel;
