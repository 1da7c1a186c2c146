within Modelica.Mechanics.MultiBody.Parts;
model RollingWheel "A wheel with mass that rolls without slip on the plane z = 0"
  extends Internal.Drawn;
  parameter SI.Radius radius "Radius";
  parameter SI.Mass m "Mass";
  parameter SI.Inertia I_axis "Inertia about the axle";
  parameter SI.Inertia I_long "Inertia about a diameter";
  parameter SI.Distance width = 0.035 "Half the width of the drawn ring";
  parameter Real hollowFraction = 0.8 "Inner radius of the drawn ring over its outer one";
  parameter Types.Color color = {30, 30, 30} "Its colour";
  parameter StateSelect stateSelect = StateSelect.always "Preference for its coordinates as states";
  Interfaces.Frame_a frame_a "At the hub, with its y axis along the axle"
    annotation(Placement(transformation(extent = {{-16, -16}, {16, 16}})));
  SI.Position x(start = 0, fixed = true, stateSelect = stateSelect) "Position along the world's x axis";
  SI.Position y(start = 0, fixed = true, stateSelect = stateSelect) "Position along the world's y axis";
  SI.Angle angles[3](each start = 0, each fixed = true, each stateSelect = stateSelect)
    "Turns about z, y and x that take the world's axes to the wheel's";
  SI.AngularVelocity der_angles[3](each start = 0, each fixed = true, each stateSelect = stateSelect) "Their rates";
protected
  Joints.RollingWheel contact(radius = radius, stateSelect = StateSelect.avoid);
  Body body(m = m, r_CM = {0, 0, 0}, I_11 = I_long, I_22 = I_axis, I_33 = I_long, animation = false);
  Internal.Wheel ring(R = frame_a.R, r = frame_a.r_0, length = 2*width, diameter = 2*radius, extra = hollowFraction,
    color = color) if drawn;
equation
  connect(contact.frame_a, frame_a);
  connect(body.frame_a, frame_a);
  {x, y} = {contact.x, contact.y};
  angles = contact.angles;
  der_angles = contact.der_angles;
  annotation(Icon(graphics = {
    Line(points = {{-100, -80}, {100, -80}}, color = {45, 55, 72}, thickness = 0.5),
    Ellipse(extent = {{-80, -80}, {80, 80}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
      fillPattern = FillPattern.Solid),
    Ellipse(extent = {{-56, -56}, {56, 56}}, lineColor = {45, 55, 72}, fillColor = {255, 255, 255},
      fillPattern = FillPattern.Solid),
    Text(extent = {{-150, 90}, {150, 126}}, textString = "%name", textColor = {45, 55, 72})}));
end RollingWheel;
