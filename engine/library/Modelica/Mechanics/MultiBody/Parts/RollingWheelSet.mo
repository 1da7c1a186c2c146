within Modelica.Mechanics.MultiBody.Parts;
model RollingWheelSet "Two wheels with mass on one axle, which roll without slip on the plane z = 0"
  extends Internal.Drawn;
  parameter SI.Radius R_wheel "Radius of a wheel";
  parameter SI.Mass m_wheel "Its mass";
  parameter SI.Inertia I_wheelAxis "Its inertia about the axle";
  parameter SI.Inertia I_wheelLong "Its inertia about a diameter";
  parameter SI.Distance width_wheel = 0.01 "Half the width of its drawn ring";
  parameter Real hollowFraction = 0.8 "Inner radius of the drawn ring over its outer one";
  parameter Types.Color color = {30, 30, 30} "Its colour";
  parameter SI.Distance track "Distance between the wheels";
  parameter StateSelect stateSelect = StateSelect.always "Preference for its coordinates as states";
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
  SI.Position x(start = 0, fixed = true, stateSelect = stateSelect) "Position along the world's x axis";
  SI.Position y(start = 0, fixed = true, stateSelect = stateSelect) "Position along the world's y axis";
  SI.Angle phi(start = 0, fixed = true, stateSelect = stateSelect) "Heading";
  SI.Angle theta1(start = 0, fixed = true, stateSelect = stateSelect) "Angle of the left wheel";
  SI.Angle theta2(start = 0, fixed = true, stateSelect = stateSelect) "Angle of the right wheel";
  SI.AngularVelocity der_theta1(start = 0, fixed = true, stateSelect = stateSelect) "Speed of the left wheel";
  SI.AngularVelocity der_theta2(start = 0, fixed = true, stateSelect = stateSelect) "Speed of the right wheel";
protected
  Joints.RollingWheelSet contact(radius = R_wheel, track = track, animation = false);
  Body bodies[2](each m = m_wheel, each r_CM = {0, 0, 0}, each I_11 = I_wheelLong, each I_22 = I_wheelAxis,
    each I_33 = I_wheelLong, each animation = false);
  Internal.Wheel rings[2](R = {frame1.R, frame2.R}, r = {frame1.r_0, frame2.r_0}, each length = 2*width_wheel,
    each diameter = 2*R_wheel, each extra = hollowFraction, each color = color) if drawn;
equation
  connect(contact.frameMiddle, frameMiddle);
  connect(contact.frame1, frame1);
  connect(contact.frame2, frame2);
  connect(contact.axis1, axis1);
  connect(contact.axis2, axis2);
  connect(contact.support, support);
  connect(bodies[1].frame_a, frame1);
  connect(bodies[2].frame_a, frame2);
  {x, y, phi} = {contact.x, contact.y, contact.phi};
  {theta1, theta2} = {contact.theta1, contact.theta2};
  {der_theta1, der_theta2} = {contact.der_theta1, contact.der_theta2};
  annotation(Icon(graphics = {
    Line(points = {{-100, -80}, {100, -80}}, color = {45, 55, 72}, thickness = 0.5),
    Rectangle(extent = {{-80, -6}, {80, 6}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
      fillPattern = FillPattern.Solid),
    Rectangle(extent = {{-72, -80}, {-48, 80}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
      fillPattern = FillPattern.Solid, radius = 10),
    Rectangle(extent = {{48, -80}, {72, 80}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
      fillPattern = FillPattern.Solid, radius = 10),
    Text(extent = {{-150, -126}, {150, -90}}, textString = "%name", textColor = {45, 55, 72})}));
end RollingWheelSet;
