within Modelica.Mechanics.MultiBody;
package Parts "Bodies and massless rigid parts"
  extends Modelica.Icons.Package;

  model Fixed "A frame at rest in the world"
    extends Internal.ShapedRod(r = {0, 0, 0});
    Interfaces.Frame_b frame_b "Frame at the point r, parallel to the world's"
      annotation(Placement(transformation(extent = {{84, -16}, {116, 16}})));
  equation
    Connections.root(frame_b.R);
    frame_b.R = Frames.nullRotation();
    frame_b.r_0 = r;
    shapeOrigin = {0, 0, 0};
    shapeAxes = Frames.nullRotation();
    annotation(Icon(graphics = {
      Rectangle(extent = {{-50, -70}, {0, 70}}, pattern = LinePattern.None, fillColor = {226, 231, 238},
        fillPattern = FillPattern.Solid),
      Line(points = {{0, 70}, {0, -70}}, color = {45, 55, 72}, thickness = 0.5),
      Line(points = {{0, 0}, {100, 0}}, color = {45, 55, 72}, thickness = 0.5),
      Text(extent = {{-150, 80}, {150, 116}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -108}, {150, -80}}, textString = "r=%r", textColor = {96, 108, 126})}));
  end Fixed;

  model FixedTranslation "A massless rod between two parallel frames"
    extends Internal.ShapedRod;
    Interfaces.Frame_a frame_a "First frame" annotation(Placement(transformation(extent = {{-116, -16}, {-84, 16}})));
    Interfaces.Frame_b frame_b "Frame at the point r of the first"
      annotation(Placement(transformation(extent = {{84, -16}, {116, 16}})));
  equation
    Connections.branch(frame_a.R, frame_b.R);
    frame_b.R = frame_a.R;
    frame_b.r_0 = frame_a.r_0 + r*frame_a.R.T;
    frame_a.f = -frame_b.f;
    frame_a.t = -frame_b.t - cross(r, frame_b.f);
    shapeOrigin = frame_a.r_0;
    shapeAxes = frame_a.R;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-100, -8}, {100, 8}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 35}, {150, 71}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -63}, {150, -35}}, textString = "r=%r", textColor = {96, 108, 126})}));
  end FixedTranslation;

  model FixedRotation "A massless rod between two frames that are turned against each other"
    extends Internal.ShapedRod(r = {0, 0, 0});
    import Modelica.Mechanics.MultiBody.Frames.TransformationMatrices;
    import Modelica.Units.{Conversions, NonSI};
    Interfaces.Frame_a frame_a "First frame" annotation(Placement(transformation(extent = {{-116, -16}, {-84, 16}})));
    Interfaces.Frame_b frame_b "Turned frame at the point r of the first"
      annotation(Placement(transformation(extent = {{84, -16}, {116, 16}})));
    parameter Types.RotationTypes rotationType = Types.RotationTypes.RotationAxis "How the turn is stated"
      annotation(Evaluate = true);
    parameter Types.Axis n = {1, 0, 0} "Axis of the turn, for RotationAxis" annotation(Evaluate = true);
    parameter NonSI.Angle_deg angle = 0 "Angle about n";
    parameter Types.Axis n_x = {1, 0, 0} "The x axis of frame_b in frame_a, for TwoAxesVectors"
      annotation(Evaluate = true);
    parameter Types.Axis n_y = {0, 1, 0} "Its y axis" annotation(Evaluate = true);
    parameter Types.RotationSequence sequence = {1, 2, 3} "Axes of three turns, for PlanarRotationSequence"
      annotation(Evaluate = true);
    parameter NonSI.Angle_deg angles[3] = {0, 0, 0} "Angles of those turns";
  protected
    parameter Real T[3, 3] = if rotationType == Types.RotationTypes.TwoAxesVectors
      then TransformationMatrices.from_nxy(n_x, n_y)
      elseif rotationType == Types.RotationTypes.PlanarRotationSequence
      then TransformationMatrices.axesRotations(sequence, Conversions.from_deg(angles))
      else TransformationMatrices.planarRotation(Modelica.Math.Vectors.normalizeWithAssert(n),
      Conversions.from_deg(angle));
  equation
    Connections.branch(frame_a.R, frame_b.R);
    if Connections.rooted(frame_a.R) then
      frame_b.R = Frames.Orientation(T*frame_a.R.T, T*frame_a.R.w);
      frame_a.f = -frame_b.f*T;
      frame_a.t = cross(r, frame_a.f) - frame_b.t*T;
    else
      frame_a.R = Frames.Orientation(transpose(T)*frame_b.R.T, frame_b.R.w*T);
      frame_b.f = -T*frame_a.f;
      frame_b.t = T*(cross(r, frame_a.f) - frame_a.t);
    end if;
    frame_b.r_0 = frame_a.r_0 + r*frame_a.R.T;
    shapeOrigin = frame_a.r_0;
    shapeAxes = frame_a.R;
    annotation(Icon(graphics = {
      Polygon(points = {{-100, 8}, {0, 48}, {100, 8}, {100, -8}, {0, 30}, {-100, -8}}, lineColor = {45, 55, 72},
        fillColor = {184, 194, 208}, fillPattern = FillPattern.Solid),
      Line(points = {{-40, -8}, {0, -42}, {33, -13}}, color = {45, 55, 72}, smooth = Smooth.Bezier),
      Polygon(points = {{48, 0}, {24, -9}, {36, -23}}, lineColor = {45, 55, 72}, fillColor = {45, 55, 72},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 60}, {150, 96}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -78}, {150, -50}}, textString = "r=%r", textColor = {96, 108, 126})}));
  end FixedRotation;

  model Body "A rigid body given by its mass, centre of mass and inertia tensor"
    extends Internal.InertiaElements;
    extends Internal.RigidBody(final I = {{I_11, I_21, I_31}, {I_21, I_22, I_32}, {I_31, I_32, I_33}});
    extends Internal.Drawn;
    parameter SI.Diameter sphereDiameter = world.defaultBodyDiameter "Size of the ball at the centre of mass";
    input Types.Color sphereColor = Types.Defaults.BodyColor "Its colour";
    parameter SI.Diameter cylinderDiameter = sphereDiameter/Types.Defaults.BodyCylinderDiameterFraction
      "Thickness of the stem that leads to it";
    input Types.Color cylinderColor = sphereColor "Colour of the stem";
  protected
    Internal.Ball ball(r = r_0 + r_CM*frame_a.R.T, diameter = sphereDiameter, color = sphereColor,
      gloss = specularCoefficient) if drawn;
    Internal.Bar stem(R = frame_a.R, r = r_0, lengthDirection = Modelica.Units.Conversions.to_unit1(r_CM),
      length = sqrt(r_CM*r_CM), diameter = cylinderDiameter, color = cylinderColor,
      specularCoefficient = specularCoefficient) if drawn;
  equation
    load_f = frame_a.f;
    load_t = frame_a.t;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-100, -8}, {-40, 8}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{-60, -60}, {60, 60}}, lineColor = {45, 55, 72}, fillColor = {110, 170, 235},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{-16, -16}, {16, 16}}, lineColor = {45, 55, 72}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid),
      Polygon(points = {{0, 0}, {16, 0}, {11, 11}, {0, 16}}, lineColor = {45, 55, 72}, fillColor = {45, 55, 72},
        fillPattern = FillPattern.Solid),
      Polygon(points = {{0, 0}, {-16, 0}, {-11, -11}, {0, -16}}, lineColor = {45, 55, 72}, fillColor = {45, 55, 72},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 70}, {150, 106}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -98}, {150, -70}}, textString = "m=%m", textColor = {96, 108, 126})}));
  end Body;

  model BodyShape "A rigid body with two frames, given by its mass and inertia and drawn in any form"
    extends Internal.InertiaElements;
    extends Internal.ShapedRod(color = Types.Defaults.BodyColor);
    extends Internal.Link(final span = r, final I = {{I_11, I_21, I_31}, {I_21, I_22, I_32}, {I_31, I_32, I_33}});
    parameter Boolean animateSphere = true "Whether a ball marks the centre of mass" annotation(Evaluate = true);
    parameter SI.Diameter sphereDiameter = 2*width "Its size";
    input Types.Color sphereColor = color "Its colour";
  protected
    Internal.Ball ball(r = r_0 + r_CM*frame_a.R.T, diameter = sphereDiameter, color = sphereColor,
      gloss = specularCoefficient) if drawn and animateSphere;
  equation
    shapeOrigin = r_0;
    shapeAxes = frame_a.R;
    annotation(Icon(graphics = {
      Polygon(points = {{-100, 20}, {-40, 50}, {100, 15}, {100, -15}, {-40, -50}, {-100, -20}},
        lineColor = {45, 55, 72}, fillColor = {110, 170, 235}, fillPattern = FillPattern.Solid),
      Ellipse(extent = {{-16, -16}, {16, 16}}, lineColor = {45, 55, 72}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid),
      Polygon(points = {{0, 0}, {16, 0}, {11, 11}, {0, 16}}, lineColor = {45, 55, 72}, fillColor = {45, 55, 72},
        fillPattern = FillPattern.Solid),
      Polygon(points = {{0, 0}, {-16, 0}, {-11, -11}, {0, -16}}, lineColor = {45, 55, 72}, fillColor = {45, 55, 72},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 60}, {150, 96}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -88}, {150, -60}}, textString = "m=%m", textColor = {96, 108, 126})}));
  end BodyShape;

  model BodyBox "A uniform box, solid or hollow along its length"
    extends Internal.Rod(r(start = {0.1, 0, 0}));
    extends Internal.Link(final span = r, final m = density*length*(width*height - innerWidth*innerHeight),
      final r_CM = r_shape + length/2*axes[1, :],
      final I = transpose(axes)*(sum(spread)*identity(3) - diagonal(spread))*axes);
    parameter Types.Axis widthDirection = {0, 1, 0} "Direction of the width";
    parameter SI.Distance width = length/world.defaultWidthFraction "Outer width";
    parameter SI.Distance height = width "Outer height";
    parameter SI.Distance innerWidth = 0 "Width of the hollow";
    parameter SI.Distance innerHeight = innerWidth "Height of the hollow";
    parameter SI.Density density = 7700 "Density";
    input Types.Color color = Types.Defaults.BodyColor "Colour";
  protected
    parameter Real axes[3, 3] = Frames.TransformationMatrices.from_nxy(lengthDirection, widthDirection);
    parameter SI.Inertia spread[3] = {m*length^2, density*length*(width^3*height - innerWidth^3*innerHeight),
      density*length*(width*height^3 - innerWidth*innerHeight^3)}/12 "Second moments of mass along the three edges";
    ModelicaServices.Animation.Shape shape(R = frame_a.R, r = r_0, r_shape = r_shape, lengthDirection = lengthDirection,
      widthDirection = widthDirection, length = length, width = width, height = height, color = color,
      specularCoefficient = specularCoefficient) if drawn;
  initial equation
    assert(innerWidth <= width and innerHeight <= height, "the hollow is larger than the box");
    annotation(Icon(graphics = {
      Polygon(points = {{-95, 25}, {-75, 45}, {95, 45}, {95, -15}, {75, -35}, {75, 25}}, lineColor = {45, 55, 72},
        fillColor = {224, 237, 253}, fillPattern = FillPattern.Solid),
      Rectangle(extent = {{-95, -35}, {75, 25}}, lineColor = {45, 55, 72}, fillColor = {110, 170, 235},
        fillPattern = FillPattern.Solid),
      Line(points = {{75, 25}, {95, 45}}, color = {45, 55, 72}),
      Text(extent = {{-150, 55}, {150, 91}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -76}, {150, -48}}, textString = "r=%r", textColor = {96, 108, 126})}));
  end BodyBox;

  model BodyCylinder "A uniform cylinder or tube"
    extends Internal.Rod(r(start = {0.1, 0, 0}));
    extends Internal.Link(final span = r,
      final m = density*length*Modelica.Constants.pi/4*(diameter^2 - innerDiameter^2),
      final r_CM = r_shape + length/2*e, final I = axial*outerProduct(e,
      e) + (axial/2 + m*length^2/12)*(identity(3) - outerProduct(e, e)));
    parameter SI.Distance diameter = length/world.defaultWidthFraction "Outer diameter";
    parameter SI.Distance innerDiameter = 0 "Diameter of the bore";
    parameter SI.Density density = 7700 "Density";
    input Types.Color color = Types.Defaults.BodyColor "Colour";
  protected
    parameter Real e[3] = Modelica.Math.Vectors.normalize(lengthDirection);
    parameter SI.Inertia axial = m*(diameter^2 + innerDiameter^2)/8;
    Internal.Bar shape(shapeType = "pipecylinder", R = frame_a.R, r = r_0, r_shape = r_shape,
      lengthDirection = lengthDirection, length = length, diameter = diameter,
      extra = if diameter > 0 then innerDiameter/diameter else 0, color = color,
      specularCoefficient = specularCoefficient) if drawn;
  initial equation
    assert(innerDiameter <= diameter, "the bore is wider than the cylinder");
    annotation(Icon(graphics = {
      Ellipse(extent = {{-98, -35}, {-62, 35}}, lineColor = {45, 55, 72}, fillColor = {110, 170, 235},
        fillPattern = FillPattern.Solid),
      Rectangle(extent = {{-80, -35}, {78, 35}}, pattern = LinePattern.None, fillColor = {110, 170, 235},
        fillPattern = FillPattern.Solid),
      Line(points = {{-80, 35}, {78, 35}}, color = {45, 55, 72}),
      Line(points = {{-80, -35}, {78, -35}}, color = {45, 55, 72}),
      Ellipse(extent = {{60, -35}, {96, 35}}, lineColor = {45, 55, 72}, fillColor = {224, 237, 253},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 48}, {150, 84}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -76}, {150, -48}}, textString = "r=%r", textColor = {96, 108, 126})}));
  end BodyCylinder;

  model PointMass "A mass without extent"
    extends Internal.Drawn;
    Interfaces.Frame_a frame_a "Frame at the mass"
      annotation(Placement(transformation(extent = {{-16, -16}, {16, 16}})));
    parameter SI.Mass m "Mass";
    input SI.Diameter sphereDiameter = world.defaultBodyDiameter "Size of the drawn ball";
    input Types.Color sphereColor = Types.Defaults.BodyColor "Its colour";
    parameter StateSelect stateSelect = StateSelect.avoid "Preference for r_0 and v_0 as states";
    SI.Position r_0[3](each start = 0, each stateSelect = stateSelect) "Position, in world axes";
    SI.Velocity v_0[3](each start = 0, each stateSelect = stateSelect) "Velocity";
    SI.Acceleration a_0[3](each start = 0) "Acceleration";
  protected
    Internal.Ball ball(r = r_0, diameter = sphereDiameter, color = sphereColor, gloss = specularCoefficient) if drawn;
  equation
    // Any body makes a better root, since a point has no orientation to offer.
    Connections.potentialRoot(frame_a.R, 1000);
    if Connections.isRoot(frame_a.R) then
      frame_a.R = Frames.nullRotation();
    else
      frame_a.t = {0, 0, 0};
    end if;
    r_0 = frame_a.r_0;
    der(r_0) = v_0;
    der(v_0) = a_0;
    frame_a.f = frame_a.R.T*(m*(a_0 - world.gravityAcceleration(r_0)));
    annotation(Icon(graphics = {
      Ellipse(extent = {{-50, -50}, {50, 50}}, lineColor = {45, 55, 72}, fillColor = {110, 170, 235},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 60}, {150, 96}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -88}, {150, -60}}, textString = "m=%m", textColor = {96, 108, 126})}));
  end PointMass;
end Parts;
