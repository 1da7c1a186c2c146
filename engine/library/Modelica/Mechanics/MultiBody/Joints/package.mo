within Modelica.Mechanics.MultiBody;
package Joints "Massless joints, without friction"
  extends Modelica.Icons.Package;

  model Revolute "A hinge: frame_b turns about an axis of frame_a"
    extends Interfaces.PartialElementaryJoint;
    extends Internal.Hinge;
    parameter Boolean useAxisFlange = false "Whether it has flanges for a drive" annotation(Evaluate = true);
    parameter Types.Axis n = {0, 0, 1} "Axis, the same in both frames" annotation(Evaluate = true);
    parameter StateSelect stateSelect = StateSelect.prefer "Preference for phi and w as states";
    Rotational.Interfaces.Flange_a axis(phi = phi, tau = tau) if useAxisFlange "Turns with frame_b"
      annotation(Placement(transformation(extent = {{-10, 90}, {10, 110}})));
    Rotational.Interfaces.Flange_b support(phi = 0) if useAxisFlange "Stays with frame_a"
      annotation(Placement(transformation(extent = {{-70, 90}, {-50, 110}})));
    SI.Angle phi(start = 0, stateSelect = stateSelect) "Angle of frame_b against frame_a";
    SI.AngularVelocity w(start = 0, stateSelect = stateSelect) "Its rate";
    SI.AngularAcceleration a(start = 0) "Its acceleration";
    SI.Torque tau "Driving torque";
    SI.Angle angle = phi "The same as phi";
  protected
    parameter Real e[3] = Modelica.Math.Vectors.normalizeWithAssert(n);
    Real T[3, 3] = Frames.TransformationMatrices.planarRotation(e, phi);
    Internal.Bar pin(R = frame_a.R, r = frame_a.r_0, r_shape = -cylinderLength/2*e, lengthDirection = e,
      length = cylinderLength, diameter = cylinderDiameter, color = cylinderColor,
      specularCoefficient = specularCoefficient) if drawn;
  equation
    der(phi) = w;
    der(w) = a;
    frame_b.r_0 = frame_a.r_0;
    // Motion passes outwards from the root and loads pass inwards, so that no matrix has to be inverted.
    if Connections.rooted(frame_a.R) then
      frame_b.R = Frames.Orientation(T*frame_a.R.T, T*frame_a.R.w + w*e);
      frame_a.f = -frame_b.f*T;
      frame_a.t = -frame_b.t*T;
      tau = -e*frame_b.t;
    else
      frame_a.R = Frames.Orientation(transpose(T)*frame_b.R.T, frame_b.R.w*T - w*e);
      frame_b.f = -T*frame_a.f;
      frame_b.t = -T*frame_a.t;
      tau = e*frame_a.t;
    end if;
    if not useAxisFlange then
      tau = 0;
    end if;
    annotation(Icon(graphics = {
      Line(visible = useAxisFlange, points = {{0, 100}, {0, 40}}, color = {45, 55, 72}),
      Line(visible = useAxisFlange, points = {{-60, 100}, {-60, 12}}, color = {45, 55, 72}),
      Rectangle(extent = {{-100, -12}, {100, 12}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{-42, -42}, {42, 42}}, lineColor = {45, 55, 72}, fillColor = {226, 231, 238},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{-18, -18}, {18, 18}}, lineColor = {45, 55, 72}, fillColor = {222, 84, 76},
        fillPattern = FillPattern.Solid),
      Line(points = {{20, 58}, {62, 56}, {67, 37}}, color = {45, 55, 72}, smooth = Smooth.Bezier),
      Polygon(points = {{72, 18}, {75, 44}, {57, 39}}, lineColor = {45, 55, 72}, fillColor = {45, 55, 72},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, -92}, {150, -56}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -126}, {150, -98}}, textString = "n=%n", textColor = {96, 108, 126})}));
  end Revolute;

  model Prismatic "A slide: frame_b moves along an axis of frame_a"
    extends Interfaces.PartialElementaryJoint;
    extends Internal.Drawn;
    parameter Boolean useAxisFlange = false "Whether it has flanges for a drive" annotation(Evaluate = true);
    parameter Types.Axis n = {1, 0, 0} "Axis, the same in both frames" annotation(Evaluate = true);
    parameter Types.Axis boxWidthDirection = {0, 1, 0} "Direction of the drawn rail's width";
    parameter SI.Distance boxWidth = world.defaultJointWidth "Width of the rail";
    parameter SI.Distance boxHeight = boxWidth "Its height";
    input Types.Color boxColor = Types.Defaults.JointColor "Its colour";
    parameter StateSelect stateSelect = StateSelect.prefer "Preference for s and v as states";
    final parameter Real e[3] = Modelica.Math.Vectors.normalizeWithAssert(n) "Unit vector along the axis";
    Translational.Interfaces.Flange_a axis(s = s, f = f) if useAxisFlange "Moves with frame_b"
      annotation(Placement(transformation(extent = {{70, 50}, {90, 70}})));
    Translational.Interfaces.Flange_b support(s = 0) if useAxisFlange "Stays with frame_a"
      annotation(Placement(transformation(extent = {{-50, 50}, {-30, 70}})));
    SI.Position s(start = 0, stateSelect = stateSelect) "Travel of frame_b from frame_a";
    SI.Velocity v(start = 0, stateSelect = stateSelect) "Its rate";
    SI.Acceleration a(start = 0) "Its acceleration";
    SI.Force f "Driving force";
  protected
    ModelicaServices.Animation.Shape rail(R = frame_a.R, r = frame_a.r_0, r_shape = noEvent(min(s, 0))*e,
      lengthDirection = e, widthDirection = boxWidthDirection, length = abs(s), width = boxWidth, height = boxHeight,
      color = boxColor, specularCoefficient = specularCoefficient) if drawn;
  equation
    der(s) = v;
    der(v) = a;
    frame_b.R = frame_a.R;
    frame_b.r_0 = frame_a.r_0 + s*(e*frame_a.R.T);
    frame_a.f = -frame_b.f;
    frame_a.t = -frame_b.t - s*cross(e, frame_b.f);
    f = -e*frame_b.f;
    if not useAxisFlange then
      f = 0;
    end if;
    annotation(Icon(graphics = {
      Line(visible = useAxisFlange, points = {{80, 60}, {80, 14}}, color = {45, 55, 72}),
      Line(visible = useAxisFlange, points = {{-40, 60}, {-40, 32}}, color = {45, 55, 72}),
      Rectangle(extent = {{-30, -14}, {100, 14}}, lineColor = {45, 55, 72}, fillColor = {222, 84, 76},
        fillPattern = FillPattern.Solid),
      Polygon(points = {{-100, 32}, {20, 32}, {20, 18}, {-50, 18}, {-50, -18}, {20, -18}, {20, -32}, {-100, -32}},
        lineColor = {45, 55, 72}, fillColor = {184, 194, 208}, fillPattern = FillPattern.Solid),
      Text(extent = {{-150, -82}, {150, -46}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -116}, {150, -88}}, textString = "n=%n", textColor = {96, 108, 126})}));
  end Prismatic;

  model Cylindrical "A sleeve on a shaft: frame_b slides along an axis and turns about it"
    extends Interfaces.PartialTwoFrames;
    extends Internal.Drawn;
    parameter Types.Axis n = {1, 0, 0} "Axis, the same in both frames" annotation(Evaluate = true);
    parameter SI.Distance cylinderDiameter = world.defaultJointWidth "Diameter of the drawn shaft";
    input Types.Color cylinderColor = Types.Defaults.JointColor "Its colour";
    parameter StateSelect stateSelect = StateSelect.prefer "Preference for the joint's coordinates as states";
    SI.Position s(start = 0, stateSelect = stateSelect) = prismatic.s "Travel";
    SI.Velocity v(start = 0, stateSelect = stateSelect) = der(s) "Its rate";
    SI.Acceleration a(start = 0) = der(v) "Its acceleration";
    SI.Angle phi(start = 0, stateSelect = stateSelect) = revolute.phi "Angle";
    SI.AngularVelocity w(start = 0, stateSelect = stateSelect) = der(phi) "Its rate";
    SI.AngularAcceleration wd(start = 0) = der(w) "Its acceleration";
    Prismatic prismatic(n = n, animation = false, stateSelect = StateSelect.avoid) "The sliding"
      annotation(Placement(transformation(extent = {{-40, -10}, {-20, 10}})));
    Revolute revolute(n = n, animation = false, stateSelect = StateSelect.avoid) "The turning"
      annotation(Placement(transformation(extent = {{20, -10}, {40, 10}})));
  protected
    Internal.Bar shaft(R = frame_a.R, r = frame_a.r_0, r_shape = noEvent(min(s, 0))*prismatic.e, lengthDirection = n,
      length = abs(s), diameter = cylinderDiameter, color = cylinderColor, specularCoefficient = specularCoefficient)
      if drawn;
  equation
    connect(frame_a, prismatic.frame_a) annotation(Line(points = {{-100, 0}, {-40, 0}}));
    connect(prismatic.frame_b, revolute.frame_a) annotation(Line(points = {{-20, 0}, {20, 0}}));
    connect(revolute.frame_b, frame_b) annotation(Line(points = {{40, 0}, {100, 0}}));
    annotation(Icon(graphics = {
      Rectangle(extent = {{-30, -14}, {100, 14}}, lineColor = {45, 55, 72}, fillColor = {222, 84, 76},
        fillPattern = FillPattern.Solid),
      Polygon(points = {{-100, 32}, {20, 32}, {20, 18}, {-50, 18}, {-50, -18}, {20, -18}, {20, -32}, {-100, -32}},
        lineColor = {45, 55, 72}, fillColor = {184, 194, 208}, fillPattern = FillPattern.Solid),
      Line(points = {{45, -42}, {85, 0}, {58, 33}}, color = {45, 55, 72}, smooth = Smooth.Bezier),
      Polygon(points = {{45, 48}, {53, 24}, {67, 35}}, lineColor = {45, 55, 72}, fillColor = {45, 55, 72},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, -82}, {150, -46}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -116}, {150, -88}}, textString = "n=%n", textColor = {96, 108, 126})}));
  end Cylindrical;

  model Universal "A cross of two hinges"
    extends Interfaces.PartialTwoFrames;
    extends Internal.Hinge;
    parameter Types.Axis n_a = {1, 0, 0} "First axis, fixed in frame_a" annotation(Evaluate = true);
    parameter Types.Axis n_b = {0, 1, 0} "Second axis, fixed in frame_b" annotation(Evaluate = true);
    parameter StateSelect stateSelect = StateSelect.prefer "Preference for the joint's coordinates as states";
    SI.Angle phi_a(start = 0, stateSelect = stateSelect) = revolute_a.phi "Angle about n_a";
    SI.AngularVelocity w_a(start = 0, stateSelect = stateSelect) = der(phi_a) "Its rate";
    SI.AngularAcceleration a_a(start = 0) = der(w_a) "Its acceleration";
    Revolute revolute_a(n = n_a, stateSelect = StateSelect.avoid, animation = animation,
      cylinderLength = cylinderLength, cylinderDiameter = cylinderDiameter, cylinderColor = cylinderColor)
      "Hinge about n_a" annotation(Placement(transformation(extent = {{-40, -10}, {-20, 10}})));
    SI.Angle phi_b(start = 0, stateSelect = stateSelect) = revolute_b.phi "Angle about n_b";
    SI.AngularVelocity w_b(start = 0, stateSelect = stateSelect) = der(phi_b) "Its rate";
    SI.AngularAcceleration a_b(start = 0) = der(w_b) "Its acceleration";
    Revolute revolute_b(n = n_b, stateSelect = StateSelect.avoid, animation = animation,
      cylinderLength = cylinderLength, cylinderDiameter = cylinderDiameter, cylinderColor = cylinderColor)
      "Hinge about n_b" annotation(Placement(transformation(extent = {{20, -10}, {40, 10}})));
  equation
    connect(frame_a, revolute_a.frame_a) annotation(Line(points = {{-100, 0}, {-40, 0}}));
    connect(revolute_a.frame_b, revolute_b.frame_a) annotation(Line(points = {{-20, 0}, {20, 0}}));
    connect(revolute_b.frame_b, frame_b) annotation(Line(points = {{40, 0}, {100, 0}}));
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {-55, 0}, {-55, 50}, {0, 50}}, color = {45, 55, 72}, thickness = 0.5),
      Line(points = {{-55, 0}, {-55, -50}, {0, -50}}, color = {45, 55, 72}, thickness = 0.5),
      Line(points = {{100, 0}, {65, 0}}, color = {45, 55, 72}, thickness = 0.5),
      Line(points = {{28, 22}, {85, 22}, {45, -22}, {-28, -22}}, color = {45, 55, 72}, thickness = 0.5),
      Rectangle(extent = {{-7, -55}, {7, 55}}, lineColor = {45, 55, 72}, fillColor = {222, 84, 76},
        fillPattern = FillPattern.Solid),
      Polygon(points = {{-34, -19}, {24, 27}, {34, 19}, {-24, -27}}, lineColor = {45, 55, 72},
        fillColor = {222, 84, 76}, fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 65}, {150, 101}}, textString = "%name", textColor = {45, 55, 72})}));
  end Universal;

  model Planar "A puck on a table: frame_b slides in a plane and turns about its normal"
    extends Interfaces.PartialTwoFrames;
    extends Internal.Hinge;
    parameter Types.Axis n = {0, 0, 1} "Normal of the plane" annotation(Evaluate = true);
    parameter Types.Axis n_x = {1, 0, 0} "Direction of s_x" annotation(Evaluate = true);
    parameter StateSelect stateSelect = StateSelect.prefer "Preference for the joint's coordinates as states";
    SI.Position s_x(start = 0, stateSelect = stateSelect) = prismatic_x.s "Travel along the plane's x axis";
    SI.Velocity v_x(start = 0, stateSelect = stateSelect) = der(s_x) "Its rate";
    SI.Acceleration a_x(start = 0) = der(v_x) "Its acceleration";
    SI.Position s_y(start = 0, stateSelect = stateSelect) = prismatic_y.s "Travel along the plane's y axis";
    SI.Velocity v_y(start = 0, stateSelect = stateSelect) = der(s_y) "Its rate";
    SI.Acceleration a_y(start = 0) = der(v_y) "Its acceleration";
    SI.Angle phi(start = 0, stateSelect = stateSelect) = revolute.phi "Angle";
    SI.AngularVelocity w(start = 0, stateSelect = stateSelect) = der(phi) "Its rate";
    SI.AngularAcceleration wd(start = 0) = der(w) "Its acceleration";
    Prismatic prismatic_x(n = (n*n)*n_x - (n*n_x)*n, animation = false, stateSelect = StateSelect.avoid) "First slide"
      annotation(Placement(transformation(extent = {{-60, -10}, {-40, 10}})));
    Prismatic prismatic_y(n = cross(n, n_x), animation = false, stateSelect = StateSelect.avoid) "Second slide"
      annotation(Placement(transformation(extent = {{-10, -10}, {10, 10}})));
    Revolute revolute(n = n, stateSelect = StateSelect.avoid, animation = animation, cylinderLength = cylinderLength,
      cylinderDiameter = cylinderDiameter, cylinderColor = cylinderColor) "The turning"
      annotation(Placement(transformation(extent = {{40, -10}, {60, 10}})));
  equation
    connect(frame_a, prismatic_x.frame_a) annotation(Line(points = {{-100, 0}, {-60, 0}}));
    connect(prismatic_x.frame_b, prismatic_y.frame_a) annotation(Line(points = {{-40, 0}, {-10, 0}}));
    connect(prismatic_y.frame_b, revolute.frame_a) annotation(Line(points = {{10, 0}, {40, 0}}));
    connect(revolute.frame_b, frame_b) annotation(Line(points = {{60, 0}, {100, 0}}));
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {-60, 0}}, color = {45, 55, 72}, thickness = 0.5),
      Polygon(points = {{-85, -40}, {-40, 40}, {80, 40}, {35, -40}}, lineColor = {45, 55, 72},
        fillColor = {226, 231, 238}, fillPattern = FillPattern.Solid),
      Line(points = {{0, 0}, {100, 0}}, color = {45, 55, 72}, thickness = 0.5),
      Ellipse(extent = {{-28, -16}, {28, 16}}, lineColor = {45, 55, 72}, fillColor = {222, 84, 76},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 55}, {150, 91}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -80}, {150, -52}}, textString = "n=%n", textColor = {96, 108, 126})}));
  end Planar;

  model Spherical "A ball and socket"
    extends Internal.FreeTurn;
    parameter SI.Distance sphereDiameter = world.defaultJointLength "Size of the drawn ball";
    input Types.Color sphereColor = Types.Defaults.JointColor "Its colour";
  protected
    Internal.Ball ball(r = frame_a.r_0, diameter = sphereDiameter, color = sphereColor,
      gloss = specularCoefficient) if drawn;
  equation
    frame_b.r_0 = frame_a.r_0;
    frame_a.f = -frame_b.f*T_rel;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-100, -10}, {-45, 10}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{-52, -52}, {52, 52}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
        fillPattern = FillPattern.Solid),
      Polygon(points = {{0, 0}, {54, 44}, {54, -44}}, pattern = LinePattern.None, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid),
      Rectangle(extent = {{20, -10}, {100, 10}}, lineColor = {45, 55, 72}, fillColor = {222, 84, 76},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{-36, -36}, {36, 36}}, lineColor = {45, 55, 72}, fillColor = {222, 84, 76},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 62}, {150, 98}}, textString = "%name", textColor = {45, 55, 72})}));
  end Spherical;

  model FreeMotion "No constraint at all: coordinates for the motion of frame_b relative to frame_a"
    extends Internal.FreeTurn(enforceStates = true);
    input Types.Color arrowColor = Types.Defaults.SensorColor "Colour of the arrow between the frames";
    SI.Position r_rel_a[3](each start = 0, each stateSelect = choice) "Position of frame_b, in frame_a";
    SI.Velocity v_rel_a[3](each start = 0, each stateSelect = choice) "Its rate";
    SI.Acceleration a_rel_a[3](each start = 0) "Its acceleration";
  protected
    parameter StateSelect choice = if enforceStates then StateSelect.always else StateSelect.prefer;
    Visualizers.Advanced.Arrow arrow(R = frame_a.R, r = frame_a.r_0, r_head = r_rel_a, color = arrowColor) if drawn;
  equation
    der(r_rel_a) = v_rel_a;
    der(v_rel_a) = a_rel_a;
    frame_b.r_0 = frame_a.r_0 + r_rel_a*frame_a.R.T;
    frame_a.f = {0, 0, 0};
    frame_b.f = {0, 0, 0};
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {-20, 70}, {100, 0}}, color = {45, 55, 72}, smooth = Smooth.Bezier,
        pattern = LinePattern.Dash),
      Line(points = {{-10, -25}, {40, -25}}, color = {222, 84, 76}),
      Polygon(points = {{60, -25}, {36, -16}, {36, -34}}, lineColor = {222, 84, 76}, fillColor = {222, 84, 76},
        fillPattern = FillPattern.Solid),
      Line(points = {{-10, -25}, {-10, 15}}, color = {222, 84, 76}),
      Polygon(points = {{-10, 35}, {-19, 11}, {-1, 11}}, lineColor = {222, 84, 76}, fillColor = {222, 84, 76},
        fillPattern = FillPattern.Solid),
      Line(points = {{-10, -25}, {-41, -56}}, color = {222, 84, 76}),
      Polygon(points = {{-55, -70}, {-32, -59}, {-44, -47}}, lineColor = {222, 84, 76}, fillColor = {222, 84, 76},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 65}, {150, 101}}, textString = "%name", textColor = {45, 55, 72})}));
  end FreeMotion;

  model RevolutePlanarLoopConstraint "The hinge that closes a plane linkage; it constrains only motion in the plane"
    extends Interfaces.PartialTwoFrames;
    extends Internal.Hinge;
    parameter Types.Axis n = {0, 0, 1} "Axis, the same in both frames" annotation(Evaluate = true);
  protected
    parameter Real e[3] = Modelica.Math.Vectors.normalizeWithAssert(n);
    parameter Real plane[2, 3] = {Internal.normalTo(e), cross(e, Internal.normalTo(e))};
    SI.Position gap[3] = frame_a.R.T*(frame_b.r_0 - frame_a.r_0);
    SI.Force reaction[2] "Force in the plane; statics leaves the other loads open, so they are taken as zero";
    Internal.Bar pin(R = frame_a.R, r = frame_a.r_0, r_shape = -cylinderLength/2*e, lengthDirection = e,
      length = cylinderLength, diameter = cylinderDiameter, color = cylinderColor,
      specularCoefficient = specularCoefficient) if drawn;
  equation
    plane*gap = {0, 0};
    frame_a.f = reaction*plane;
    frame_b.f = -Frames.resolveRelative(frame_a.f, frame_a.R, frame_b.R);
    frame_a.t = {0, 0, 0};
    frame_b.t = {0, 0, 0};
    assert(noEvent(abs(e*gap) < 1e-3 and (e*frame_a.R.T)*(e*frame_b.R.T) > 0.999),
      "the two sides of the loop do not lie in one plane normal to n");
    annotation(Icon(graphics = {
      Rectangle(extent = {{-100, -12}, {100, 12}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{-42, -42}, {42, 42}}, lineColor = {45, 55, 72}, fillColor = {226, 231, 238},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{-18, -18}, {18, 18}}, lineColor = {45, 55, 72}, fillColor = {222, 84, 76},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{-62, -62}, {62, 62}}, lineColor = {45, 55, 72}, pattern = LinePattern.Dash),
      Text(extent = {{-150, 70}, {150, 106}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -98}, {150, -70}}, textString = "n=%n", textColor = {96, 108, 126})}));
  end RevolutePlanarLoopConstraint;
end Joints;
