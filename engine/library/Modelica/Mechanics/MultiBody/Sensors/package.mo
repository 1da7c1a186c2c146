within Modelica.Mechanics.MultiBody;
package Sensors "Ideal measurements of motion and load"
  extends Modelica.Icons.SensorsPackage;
  import Modelica.Blocks.Interfaces.RealOutput;

  package Internal "Base classes of the sensors"
    extends Modelica.Icons.InternalPackage;

    partial model PartialAbsoluteSensor "Watches one frame without loading it"
      extends Modelica.Icons.RoundSensor;
      extends Interfaces.PartialOneFrame_a;
    equation
      frame_a.f = {0, 0, 0};
      frame_a.t = {0, 0, 0};
      annotation(Icon(graphics = {
        Line(points = {{-100, 0}, {-70, 0}}, color = {45, 55, 72}, thickness = 0.5),
        Text(extent = {{-150, 78}, {150, 114}}, textString = "%name", textColor = {45, 55, 72})}));
    end PartialAbsoluteSensor;

    partial model PartialRelativeSensor "Watches two frames without loading them"
      extends PartialAbsoluteSensor;
      Interfaces.Frame_b frame_b "Second frame" annotation(Placement(transformation(extent = {{84, -16}, {116, 16}})));
    equation
      frame_b.f = {0, 0, 0};
      frame_b.t = {0, 0, 0};
      annotation(Icon(graphics = {
        Line(points = {{70, 0}, {100, 0}}, color = {45, 55, 72}, thickness = 0.5),
        Line(points = {{0, -70}, {0, -100}}, color = {52, 64, 140})}));
    end PartialRelativeSensor;

    partial model Weld "Joins two frames rigidly, so that the load between them can be measured"
      extends Modelica.Icons.RoundSensor;
      extends Interfaces.PartialElementaryJoint;
    equation
      frame_b.r_0 = frame_a.r_0;
      frame_b.R = frame_a.R;
      frame_b.f = -frame_a.f;
      frame_b.t = -frame_a.t;
      annotation(Icon(graphics = {
        Line(points = {{-100, 0}, {-70, 0}}, color = {45, 55, 72}, thickness = 0.5),
        Line(points = {{70, 0}, {100, 0}}, color = {45, 55, 72}, thickness = 0.5),
        Line(points = {{-50, -50}, {-80, -80}, {-80, -100}}, color = {52, 64, 140}),
        Text(extent = {{-150, 78}, {150, 114}}, textString = "%name", textColor = {45, 55, 72})}));
    end Weld;

    partial model ResolvedAbsolute "Measures a vector of one frame in chosen axes"
      extends PartialAbsoluteSensor;
      parameter Types.ResolveInFrameA resolveInFrame = Types.ResolveInFrameA.frame_a "Whose axes the vector is given in"
        annotation(Evaluate = true);
      Interfaces.Frame_resolve frame_resolve(R(T = axes), f = {0, 0, 0},
        t = {0, 0, 0}) if resolveInFrame == Types.ResolveInFrameA.frame_resolve "Frame that lends its axes"
        annotation(Placement(transformation(origin = {0, -100}, extent = {{-16, -16}, {16, 16}}, rotation = 90)));
    protected
      Real axes[3, 3] "Rows are the chosen axes";
    equation
      if resolveInFrame == Types.ResolveInFrameA.world then
        axes = identity(3);
      elseif resolveInFrame == Types.ResolveInFrameA.frame_a then
        axes = frame_a.R.T;
      end if;
      annotation(Icon(graphics = {
        Line(points = {{70, 0}, {100, 0}}, color = {52, 64, 140})}));
    end ResolvedAbsolute;

    partial model ResolvedRelative "Measures a vector between two frames in chosen axes"
      extends PartialRelativeSensor;
      parameter Types.ResolveInFrameAB resolveInFrame = Types.ResolveInFrameAB.frame_a
        "Whose axes the vector is given in" annotation(Evaluate = true);
      Interfaces.Frame_resolve frame_resolve(R(T = axes), f = {0, 0, 0},
        t = {0, 0, 0}) if resolveInFrame == Types.ResolveInFrameAB.frame_resolve "Frame that lends its axes"
        annotation(Placement(transformation(extent = {{84, 64}, {116, 96}})));
    protected
      Real axes[3, 3] "Rows are the chosen axes";
    equation
      if resolveInFrame == Types.ResolveInFrameAB.world then
        axes = identity(3);
      elseif resolveInFrame == Types.ResolveInFrameAB.frame_a then
        axes = frame_a.R.T;
      elseif resolveInFrame == Types.ResolveInFrameAB.frame_b then
        axes = frame_b.R.T;
      end if;
    end ResolvedRelative;

    partial model PartialCutForceSensor "Measures a load in chosen axes"
      extends Weld;
      extends MultiBody.Internal.Drawn;
      parameter Boolean positiveSign = true "Whether it reports the load on the part at frame_b, or its opposite";
      parameter Types.ResolveInFrameA resolveInFrame = Types.ResolveInFrameA.frame_a "Whose axes the vector is given in"
        annotation(Evaluate = true);
      Interfaces.Frame_resolve frame_resolve(R(T = axes), f = {0, 0, 0},
        t = {0, 0, 0}) if resolveInFrame == Types.ResolveInFrameA.frame_resolve "Frame that lends its axes"
        annotation(Placement(transformation(origin = {80, -100}, extent = {{-16, -16}, {16, 16}}, rotation = 90)));
    protected
      Real axes[3, 3] "Rows are the chosen axes";
    equation
      if resolveInFrame == Types.ResolveInFrameA.world then
        axes = identity(3);
      elseif resolveInFrame == Types.ResolveInFrameA.frame_a then
        axes = frame_a.R.T;
      end if;
    end PartialCutForceSensor;
  end Internal;

  model AbsolutePosition "Position of a frame"
    extends Internal.ResolvedAbsolute;
    RealOutput r[3](each unit = "m") "Position, in the chosen axes"
      annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
  equation
    r = axes*frame_a.r_0;
    annotation(Icon(graphics = {
      Text(extent = {{-50, -55}, {50, -18}}, textString = "r", textColor = {45, 55, 72})}));
  end AbsolutePosition;

  model AbsoluteVelocity "Velocity of a frame"
    extends Internal.ResolvedAbsolute;
    RealOutput v[3](each unit = "m/s") "Velocity, in the chosen axes"
      annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
  equation
    v = axes*der(frame_a.r_0);
    annotation(Icon(graphics = {
      Text(extent = {{-50, -55}, {50, -18}}, textString = "v", textColor = {45, 55, 72})}));
  end AbsoluteVelocity;

  model AbsoluteAngularVelocity "Angular velocity of a frame"
    extends Internal.ResolvedAbsolute;
    RealOutput w[3](each unit = "rad/s") "Angular velocity, in the chosen axes"
      annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
  equation
    w = axes*Frames.angularVelocity1(frame_a.R);
    annotation(Icon(graphics = {
      Text(extent = {{-50, -55}, {50, -18}}, textString = "w", textColor = {45, 55, 72})}));
  end AbsoluteAngularVelocity;

  model AbsoluteAngles "Orientation of a frame, as three successive turns"
    extends Internal.PartialAbsoluteSensor;
    parameter Types.RotationSequence sequence = {1, 2, 3} "Axes of the three turns" annotation(Evaluate = true);
    parameter SI.Angle guessAngle1 = 0 "Of the two solutions, the one whose first angle is nearer to this";
    RealOutput angles[3](each unit = "rad", each displayUnit = "deg") "The three angles"
      annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
  equation
    angles = Frames.axesRotationsAngles(frame_a.R, sequence, guessAngle1);
    annotation(Icon(graphics = {
      Line(points = {{70, 0}, {100, 0}}, color = {52, 64, 140}),
      Text(extent = {{-50, -55}, {50, -18}}, textString = "angles", textColor = {45, 55, 72})}));
  end AbsoluteAngles;

  model AbsoluteSensor "Any choice of a frame's position, orientation and their rates"
    extends Internal.PartialAbsoluteSensor;
    extends MultiBody.Internal.Drawn;
    parameter Types.RotationSequence sequence = {1, 2, 3} "Axes of the three turns" annotation(Evaluate = true);
    parameter SI.Angle guessAngle1 = 0 "Of the two solutions, the one whose first angle is nearer to this";
    parameter Boolean get_r = false "Whether the output r exists" annotation(Evaluate = true);
    parameter Boolean get_v = false "Whether the output v exists" annotation(Evaluate = true);
    parameter Boolean get_a = false "Whether the output a exists" annotation(Evaluate = true);
    parameter Boolean get_angles = false "Whether the output angles exists" annotation(Evaluate = true);
    parameter Boolean get_w = false "Whether the output w exists" annotation(Evaluate = true);
    parameter Boolean get_z = false "Whether the output z exists" annotation(Evaluate = true);
    RealOutput r[3](each unit = "m") = axes*frame_a.r_0 if get_r "Position"
      annotation(Placement(transformation(origin = {-100, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
    RealOutput v[3](each unit = "m/s") = axes*velocity if get_v "Velocity"
      annotation(Placement(transformation(origin = {-60, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
    RealOutput a[3](each unit = "m/s2") = axes*der(velocity) if get_a "Acceleration"
      annotation(Placement(transformation(origin = {-20, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
    RealOutput angles[3](each unit = "rad") = Frames.axesRotationsAngles(frame_a.R, sequence, guessAngle1) if get_angles
      "Orientation" annotation(Placement(transformation(origin = {20, -110}, extent = {{-10, -10}, {10, 10}},
      rotation = 270)));
    RealOutput w[3](each unit = "rad/s") = axes*(frame_a.R.w*frame_a.R.T) if get_w "Angular velocity"
      annotation(Placement(transformation(origin = {60, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
    RealOutput z[3](each unit = "rad/s2") = axes*(der(frame_a.R.w)*frame_a.R.T) if get_z "Angular acceleration"
      annotation(Placement(transformation(origin = {100, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
    parameter Types.ResolveInFrameA resolveInFrame = Types.ResolveInFrameA.frame_a "Whose axes the vector is given in"
      annotation(Evaluate = true);
    Interfaces.Frame_resolve frame_resolve(R(T = axes), f = {0, 0, 0},
      t = {0, 0, 0}) if resolveInFrame == Types.ResolveInFrameA.frame_resolve "Frame that lends its axes"
      annotation(Placement(transformation(extent = {{84, -16}, {116, 16}})));
  protected
    Real axes[3, 3] "Rows are the chosen axes";
    SI.Velocity velocity[3] = if get_v or get_a then der(frame_a.r_0) else {0, 0, 0};
    Visualizers.Advanced.Arrow arrow(r_head = frame_a.r_0, color = Types.Defaults.SensorColor) if drawn;
  equation
    if resolveInFrame == Types.ResolveInFrameA.world then
      axes = identity(3);
    elseif resolveInFrame == Types.ResolveInFrameA.frame_a then
      axes = frame_a.R.T;
    end if;
    annotation(Icon(graphics = {
      Line(points = {{-100, -100}, {-100, -85}, {100, -85}, {100, -100}}, color = {52, 64, 140}),
      Line(points = {{0, -70}, {0, -85}}, color = {52, 64, 140})}));
  end AbsoluteSensor;

  model RelativePosition "Position of frame_b as seen from frame_a"
    extends Internal.ResolvedRelative;
    RealOutput r_rel[3](each unit = "m") "Relative position, in the chosen axes"
      annotation(Placement(transformation(origin = {0, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  equation
    r_rel = axes*(frame_b.r_0 - frame_a.r_0);
    annotation(Icon(graphics = {
      Text(extent = {{-50, -55}, {50, -18}}, textString = "r", textColor = {45, 55, 72})}));
  end RelativePosition;

  model RelativeVelocity "Rate of the relative position, as an observer on frame_a sees it"
    extends Internal.ResolvedRelative;
    RealOutput v_rel[3](each unit = "m/s") "Relative velocity, in the chosen axes"
      annotation(Placement(transformation(origin = {0, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  protected
    SI.Position r_rel[3] = frame_a.R.T*(frame_b.r_0 - frame_a.r_0);
  equation
    v_rel = axes*(der(r_rel)*frame_a.R.T);
    annotation(Icon(graphics = {
      Text(extent = {{-50, -55}, {50, -18}}, textString = "v", textColor = {45, 55, 72})}));
  end RelativeVelocity;

  model Distance "Distance between two frames"
    extends Internal.PartialRelativeSensor;
    extends MultiBody.Internal.Drawn;
    input Types.Color arrowColor = Types.Defaults.SensorColor "Colour of the arrow between the frames";
    RealOutput distance(unit = "m") "The distance"
      annotation(Placement(transformation(origin = {0, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  protected
    SI.Position gap[3] = frame_b.r_0 - frame_a.r_0;
    Visualizers.Advanced.Arrow arrow(r = frame_a.r_0, r_head = gap, color = arrowColor) if drawn;
  equation
    distance = sqrt(gap*gap);
    annotation(Icon(graphics = {
      Text(extent = {{-50, -55}, {50, -18}}, textString = "|r|", textColor = {45, 55, 72})}));
  end Distance;

  model CutForce "Force that passes from frame_a to frame_b"
    extends Internal.PartialCutForceSensor;
    input Types.Color forceColor = Types.Defaults.ForceColor "Colour of the arrow";
    RealOutput force[3](each unit = "N") "Force, in the chosen axes"
      annotation(Placement(transformation(origin = {-80, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  protected
    ModelicaServices.Animation.Vector arrow(r = frame_a.r_0, coordinates = force*axes,
      quantity = Types.VectorQuantity.Force, headAtOrigin = true, color = forceColor) if drawn;
  equation
    force = (if positiveSign then 1 else -1)*(axes*(frame_a.f*frame_a.R.T));
    annotation(Icon(graphics = {
      Text(extent = {{-50, -55}, {50, -18}}, textString = "N", textColor = {45, 55, 72})}));
  end CutForce;

  model CutTorque "Torque that passes from frame_a to frame_b"
    extends Internal.PartialCutForceSensor;
    input Types.Color torqueColor = Types.Defaults.TorqueColor "Colour of the arrow";
    RealOutput torque[3](each unit = "N.m") "Torque, in the chosen axes"
      annotation(Placement(transformation(origin = {-80, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  protected
    ModelicaServices.Animation.Vector arrow(r = frame_a.r_0, coordinates = torque*axes,
      quantity = Types.VectorQuantity.Torque, headAtOrigin = true, twoHeadedArrow = true, color = torqueColor) if drawn;
  equation
    torque = (if positiveSign then 1 else -1)*(axes*(frame_a.t*frame_a.R.T));
    annotation(Icon(graphics = {
      Text(extent = {{-50, -55}, {50, -18}}, textString = "N.m", textColor = {45, 55, 72})}));
  end CutTorque;

  model Power "Power that passes from frame_a to frame_b"
    extends Internal.Weld;
    RealOutput power(unit = "W") "The power"
      annotation(Placement(transformation(origin = {-80, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  equation
    power = (frame_a.f*frame_a.R.T)*der(frame_a.r_0) + frame_a.t*frame_a.R.w;
    annotation(Icon(graphics = {
      Text(extent = {{-50, -55}, {50, -18}}, textString = "W", textColor = {45, 55, 72})}));
  end Power;
end Sensors;
