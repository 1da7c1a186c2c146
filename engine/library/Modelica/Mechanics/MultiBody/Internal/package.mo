within Modelica.Mechanics.MultiBody;
package Internal "Building blocks of the 3D components"
  extends Modelica.Icons.InternalPackage;

  function gravityField "No gravity, a uniform field, or that of a mass at the origin"
    extends Interfaces.partialGravityAcceleration;
    input Types.GravityTypes gravityType;
    input SI.Acceleration g[3];
    input Real mu(unit = "m3/s2");
  algorithm
    gravity := if gravityType == Types.GravityTypes.UniformGravity then g
      elseif gravityType == Types.GravityTypes.PointGravity then -mu/(r*r)^1.5*r else {0, 0, 0};
    annotation(Inline = true);
  end gravityField;

  function quaternionRate "Rate of a quaternion, scalar part last, that turns with w in its own axes"
    extends Modelica.Icons.Function;
    input Real Q[4];
    input SI.AngularVelocity w[3];
    output Real rate[4](each unit = "1/s");
  algorithm
    rate := cat(1, Q[4]*w + cross(Q[1:3], w), {-Q[1:3]*w})/2;
    annotation(Inline = true);
  end quaternionRate;

  function normalTo "A unit vector at right angles to the unit vector e"
    extends Modelica.Icons.Function;
    input Real e[3];
    output Real normal[3];
  algorithm
    normal := Modelica.Math.Vectors.normalizeWithAssert(cross(e, if abs(e[1]) < 0.6 then {1, 0, 0} else {0, 1, 0}));
    annotation(Inline = true);
  end normalTo;

  partial model Drawn "A component that appears in the 3D view"
    parameter Boolean animation = true "Whether it is drawn" annotation(Evaluate = true);
    input Types.SpecularCoefficient specularCoefficient = world.defaultSpecularCoefficient "Gloss, 0 for matt";
  protected
    outer World world;
    parameter Boolean drawn = world.enableAnimation and animation;
  end Drawn;

  partial model Rod "A component drawn as a solid along the vector r"
    extends Drawn;
    parameter SI.Position r[3](start = {0, 0, 0}) "From the first frame to the second, in the axes of the first";
    parameter SI.Position r_shape[3] = {0, 0, 0} "Where the solid begins";
    parameter Types.Axis lengthDirection = Modelica.Units.Conversions.to_unit1(r - r_shape)
      "Direction in which it extends";
    parameter SI.Length length = Modelica.Math.Vectors.length(r - r_shape) "Its size in that direction";
  end Rod;

  partial model ShapedRod "A rod whose form can be chosen"
    extends Rod;
    parameter Types.ShapeType shapeType = "cylinder" "Form of the solid";
    parameter Types.Axis widthDirection = {0, 1, 0} "Direction of its width";
    parameter SI.Distance width = length/world.defaultWidthFraction "Its width";
    parameter SI.Distance height = width "Its height";
    parameter Types.ShapeExtra extra = 0.0 "Bore of a pipe, tip of a cone, teeth of a gear or turns of a spring";
    input Types.Color color = Types.Defaults.RodColor "Colour";
  protected
    ModelicaServices.Animation.Shape shape(shapeType = shapeType, r_shape = r_shape, lengthDirection = lengthDirection,
      widthDirection = widthDirection, length = length, width = width, height = height, extra = extra, color = color,
      specularCoefficient = specularCoefficient, r = shapeOrigin, R = shapeAxes) if drawn;
    SI.Position shapeOrigin[3];
    Frames.Orientation shapeAxes;
  end ShapedRod;

  partial model StartAngles "How a part that turns freely is oriented at the start"
    parameter Boolean angles_fixed = false "Whether angles_start is binding rather than a guess"
      annotation(Evaluate = true);
    parameter SI.Angle angles_start[3] = {0, 0, 0} "Three successive turns that give the first orientation";
    parameter Types.RotationSequence sequence_start = {1, 2, 3} "Axes of those turns" annotation(Evaluate = true);
    parameter Boolean useQuaternions = true "Accepted for compatibility; a quaternion is always used";
    parameter Types.RotationSequence sequence_angleStates = {1, 2, 3} "Accepted for compatibility";
  protected
    parameter Real T_start[3, 3] = Frames.TransformationMatrices.axesRotations(sequence_start, angles_start);
  end StartAngles;

  partial model RigidBody "Newton's and Euler's laws for a body with a frame"
    extends StartAngles;
    Interfaces.Frame_a frame_a "Frame fixed to the body"
      annotation(Placement(transformation(extent = {{-116, -16}, {-84, 16}})));
    parameter Boolean w_0_fixed = false "Whether w_0_start is binding rather than a guess" annotation(Evaluate = true);
    parameter SI.AngularVelocity w_0_start[3] = {0, 0, 0} "First angular velocity, in world axes";
    parameter Boolean z_0_fixed = false "Whether z_0_start is binding" annotation(Evaluate = true);
    parameter SI.AngularAcceleration z_0_start[3] = {0, 0, 0} "First angular acceleration, in world axes";
    parameter Boolean enforceStates = false "Whether the body's own position and speed must be states"
      annotation(Evaluate = true);
    parameter SI.Mass m(start = 1) "Mass";
    parameter SI.Position r_CM[3](start = {0, 0, 0}) "Centre of mass, in frame_a";
    parameter SI.Inertia I[3, 3] "Inertia tensor about the centre of mass, in the axes of frame_a";
    SI.Position r_0[3](each start = 0, each stateSelect = choice) "Origin of frame_a, in world axes";
    SI.Velocity v_0[3](each start = 0, each stateSelect = choice) "Its velocity";
    SI.Acceleration a_0[3](each start = 0) "Its acceleration";
    SI.AngularVelocity w_a[3](start = T_start*w_0_start, each stateSelect = choice) "Angular velocity, in frame_a";
    SI.AngularAcceleration z_a[3] "Angular acceleration, in frame_a";
    SI.Acceleration g_0[3] "Gravity at the centre of mass, in world axes";
  protected
    outer World world;
    parameter StateSelect choice = if enforceStates then StateSelect.always else StateSelect.avoid;
    // The length of Q does not affect the orientation, so its four elements are states with no constraint among them.
    Real Q[4](start = {0, 0, 0, 1}, each stateSelect = StateSelect.default)
      "Turn away from T_start, if the body is free";
    SI.Force load_f[3] "Sum of the forces from all frames, in frame_a";
    SI.Torque load_t[3] "Their moment about frame_a, with the torques";
  initial equation
    if Connections.isRoot(frame_a.R) then
      Q[4] = 1;
      if angles_fixed then
        Q[1:3] = {0, 0, 0};
      end if;
    elseif angles_fixed then
      Frames.TransformationMatrices.mismatch(T_start, frame_a.R.T) = {0, 0, 0};
    end if;
    if w_0_fixed then
      w_a = T_start*w_0_start;
    end if;
    if z_0_fixed then
      z_a = T_start*z_0_start;
    end if;
  equation
    if enforceStates then
      Connections.root(frame_a.R);
    else
      Connections.potentialRoot(frame_a.R);
    end if;
    if Connections.isRoot(frame_a.R) then
      frame_a.R.T = Frames.TransformationMatrices.from_Q(Q)*T_start;
      der(Q) = quaternionRate(Q, w_a);
    else
      Q = {0, 0, 0, 1};
    end if;
    r_0 = frame_a.r_0;
    der(r_0) = v_0;
    der(v_0) = a_0;
    w_a = frame_a.R.w;
    der(w_a) = z_a;
    g_0 = world.gravityAcceleration(r_0 + r_CM*frame_a.R.T);
    load_f = m*(frame_a.R.T*(a_0 - g_0) + cross(z_a, r_CM) + cross(w_a, cross(w_a, r_CM)));
    load_t - cross(r_CM, load_f) = I*z_a + cross(w_a, I*w_a);
  end RigidBody;

  partial model InertiaElements "An inertia tensor, element by element"
    parameter SI.Inertia I_11(min = 0) = 0.001 "Moment of inertia about x through the centre of mass";
    parameter SI.Inertia I_22(min = 0) = 0.001 "Moment of inertia about y through the centre of mass";
    parameter SI.Inertia I_33(min = 0) = 0.001 "Moment of inertia about z through the centre of mass";
    parameter SI.Inertia I_21 = 0 "Element (2, 1) of the tensor";
    parameter SI.Inertia I_31 = 0 "Element (3, 1) of the tensor";
    parameter SI.Inertia I_32 = 0 "Element (3, 2) of the tensor";
  end InertiaElements;

  partial model Link "A rigid body with a second frame, parallel to the first"
    extends RigidBody;
    Interfaces.Frame_b frame_b "Second frame fixed to the body"
      annotation(Placement(transformation(extent = {{84, -16}, {116, 16}})));
  protected
    parameter SI.Position span[3] "From frame_a to frame_b";
  equation
    Connections.branch(frame_a.R, frame_b.R);
    frame_b.R = frame_a.R;
    frame_b.r_0 = frame_a.r_0 + span*frame_a.R.T;
    load_f = frame_a.f + frame_b.f;
    load_t = frame_a.t + frame_b.t + cross(span, frame_b.f);
  end Link;

  partial model Hinge "A joint drawn as a short cylinder"
    extends Drawn;
    parameter SI.Distance cylinderLength = world.defaultJointLength "Length of the drawn pin";
    parameter SI.Distance cylinderDiameter = world.defaultJointWidth "Its diameter";
    input Types.Color cylinderColor = Types.Defaults.JointColor "Its colour";
  end Hinge;

  partial model FreeTurn "A joint that lets frame_b turn about any axis"
    extends Interfaces.PartialTwoFrames;
    extends StartAngles;
    extends Drawn;
    parameter Boolean w_rel_a_fixed = false "Whether w_rel_a_start is binding rather than a guess"
      annotation(Evaluate = true);
    parameter SI.AngularVelocity w_rel_a_start[3] = {0, 0, 0} "First relative angular velocity, in frame_a";
    parameter Boolean z_rel_a_fixed = false "Whether z_rel_a_start is binding" annotation(Evaluate = true);
    parameter SI.AngularAcceleration z_rel_a_start[3] = {0, 0, 0} "First relative angular acceleration, in frame_a";
    parameter Boolean enforceStates = false "Whether the joint's own coordinates must be states"
      annotation(Evaluate = true);
  protected
    Real Q[4](start = {0, 0, 0, 1}) "Turn away from T_start, of any length, if the joint has states";
    Real T_rel[3, 3] "Orientation of frame_b relative to frame_a";
    SI.AngularVelocity w_rel[3](start = T_start*w_rel_a_start,
      each stateSelect = if enforceStates then StateSelect.always else StateSelect.avoid) "Its rate, in frame_b";
    SI.AngularAcceleration z_rel[3];
  initial equation
    if enforceStates then
      Q[4] = 1;
    end if;
    if angles_fixed and enforceStates then
      Q[1:3] = {0, 0, 0};
    elseif angles_fixed then
      Frames.TransformationMatrices.mismatch(T_start, T_rel) = {0, 0, 0};
    end if;
    if w_rel_a_fixed then
      w_rel = T_start*w_rel_a_start;
    end if;
    if z_rel_a_fixed then
      z_rel = T_start*z_rel_a_start;
    end if;
  equation
    if enforceStates then
      Connections.branch(frame_a.R, frame_b.R);
      T_rel = Frames.TransformationMatrices.from_Q(Q)*T_start;
      der(Q) = quaternionRate(Q, w_rel);
      if Connections.rooted(frame_a.R) then
        frame_b.R = Frames.absoluteRotation(frame_a.R, Frames.Orientation(T_rel, w_rel));
      else
        frame_a.R = Frames.absoluteRotation(frame_b.R, Frames.Orientation(transpose(T_rel), -w_rel*T_rel));
      end if;
    else
      Q = {0, 0, 0, 1};
      T_rel = frame_b.R.T*transpose(frame_a.R.T);
      w_rel = frame_b.R.w - T_rel*frame_a.R.w;
    end if;
    z_rel = if z_rel_a_fixed then der(w_rel) else {0, 0, 0};
    frame_a.t = {0, 0, 0};
    frame_b.t = {0, 0, 0};
  end FreeTurn;

  partial model Segment "A component drawn along a line"
    extends Drawn;
  protected
    SI.Position from[3] "Where the line starts, in world axes";
    Real along[3] "Its direction";
    SI.Length span "Its length";
  end Segment;

  partial model Dashpot "A damper, drawn as a piston in a housing"
    extends Segment;
    extends Modelica.Thermal.HeatTransfer.Interfaces.PartialElementaryConditionalHeatPortWithoutT;
    parameter SI.Distance length_a = world.defaultForceLength "Length of the housing";
    input SI.Diameter diameter_a = world.defaultForceWidth "Its diameter";
    input SI.Diameter diameter_b = 0.6*diameter_a "Diameter of the piston";
    input Types.Color color_a = {100, 100, 100} "Colour of the housing";
    input Types.Color color_b = {155, 155, 155} "Colour of the piston";
  protected
    Bar housing(r = from, lengthDirection = along, length = min(length_a, span), diameter = diameter_a, color = color_a,
      specularCoefficient = specularCoefficient) if drawn;
    Bar piston(r = from, lengthDirection = along, length = span, diameter = diameter_b, color = color_b,
      specularCoefficient = specularCoefficient) if drawn;
  end Dashpot;

  partial model Coil "A spring, drawn as a helix"
    extends Segment;
    parameter SI.TranslationalSpringConstant c(min = 0) "Stiffness";
    parameter SI.Length s_unstretched = 0 "Length at rest";
    input SI.Distance width = world.defaultForceWidth "Width of the helix";
    input SI.Distance coilWidth = width/10 "Thickness of its wire";
    parameter Integer numberOfWindings = 5 "Its turns";
    input Types.Color color = Types.Defaults.SpringColor "Its colour";
  protected
    ModelicaServices.Animation.Shape helix(shapeType = "spring", r = from, lengthDirection = along, length = span,
      width = width, height = 2*coilWidth, extra = numberOfWindings, color = color,
      specularCoefficient = specularCoefficient) if drawn;
  end Coil;

  model Ball "A sphere drawn around a point"
    input SI.Position r[3] = {0, 0, 0} "Centre, in world axes";
    input SI.Diameter diameter "Size";
    input Real color[3] "Colour";
    input Real gloss = 0.7 "Gloss, 0 for matt";
    ModelicaServices.Animation.Shape sphere(shapeType = "sphere", r = r, r_shape = {-diameter/2, 0, 0},
      length = diameter, width = diameter, height = diameter, color = color, specularCoefficient = gloss);
  end Ball;

  model Bar "A cylinder drawn in a frame"
    extends ModelicaServices.Animation.Shape(shapeType = "cylinder", width = diameter, height = diameter);
    input SI.Diameter diameter "Thickness";
  end Bar;

  model Pointer "An arrow of a given size, drawn in a frame"
    input Frames.Orientation R = Frames.nullRotation() "Orientation of the frame";
    input SI.Position r[3] = {0, 0, 0} "Origin of the frame";
    input SI.Position tail[3] = {0, 0, 0} "Where the arrow starts";
    input Real direction[3] "Unit vector along it";
    input SI.Length length "Length";
    input SI.Diameter diameter "Thickness of the shaft";
    input Real color[3] "Colour";
    Bar shaft(R = R, r = r, r_shape = tail, lengthDirection = direction, length = 0.85*length, diameter = diameter,
      color = color);
    Bar head(shapeType = "cone", R = R, r = r, r_shape = tail + 0.85*length*direction, lengthDirection = direction,
      length = 0.15*length, diameter = 2.8*diameter, color = color);
  end Pointer;

  model Triad "Three arrows with their letters, drawn along the axes of a frame"
    input Frames.Orientation R = Frames.nullRotation() "Orientation of the frame";
    input SI.Position r[3] = {0, 0, 0} "Origin of the frame";
    input SI.Length length "Length of each arrow";
    input SI.Diameter diameter "Thickness";
    input Real colors[3, 3] "Colour of each axis";
    parameter Boolean showLabels "Whether the letters are drawn";
    Pointer arrows[3](each R = R, each r = r, direction = identity(3), each length = length, each diameter = diameter,
      color = colors);
    Bar strokes[7](each R = R, each r = r, r_shape = length*from, lengthDirection = along,
      length = {length*sqrt(along[k, :]*along[k, :]) for k in 1:7}, each diameter = diameter/2,
      color = colors[{1, 1, 2, 2, 3, 3, 3}, :]) if showLabels;
  protected
    constant Real from[7, 3] = [106, -4, 0; 106, 4, 0; 4, 118, 0; -4, 118, 0; 0, 4, 106; 0, 4, 106; 0, -4, 106]/100;
    constant Real along[7, 3] = [8, 8, 0; 8, -8, 0; -7, -12, 0; 3.5, -6, 0; 0, 0, 8; 0, -8, 8; 0, 0, 8]/100;
  end Triad;
end Internal;
