within Modelica.Mechanics.MultiBody;
package Forces "Applied loads, springs and dampers"
  extends Modelica.Icons.SourcesPackage;

  model WorldForce "A force from outside the mechanism, given by a signal"
    extends Interfaces.PartialOneFrame_b;
    extends Internal.Drawn;
    Modelica.Blocks.Interfaces.RealInput force[3](each unit = "N") "Force on the part at frame_b"
      annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
    input Types.Color color = Types.Defaults.ForceColor "Colour of the arrow";
    parameter Types.ResolveInFrameB resolveInFrame = Types.ResolveInFrameB.world "Whose axes the vector is given in"
      annotation(Evaluate = true);
    Interfaces.Frame_resolve frame_resolve(R(T = axes), f = {0, 0, 0},
      t = {0, 0, 0}) if resolveInFrame == Types.ResolveInFrameB.frame_resolve "Frame that lends its axes"
      annotation(Placement(transformation(origin = {0, -100}, extent = {{-16, -16}, {16, 16}}, rotation = 90)));
  protected
    Real axes[3, 3] "Rows are the chosen axes";
    ModelicaServices.Animation.Vector arrow(R = frame_b.R, r = frame_b.r_0, coordinates = -frame_b.f,
      quantity = Types.VectorQuantity.Force, headAtOrigin = true, color = color,
      specularCoefficient = specularCoefficient) if drawn;
  equation
    if resolveInFrame == Types.ResolveInFrameB.world then
      axes = identity(3);
    elseif resolveInFrame == Types.ResolveInFrameB.frame_b then
      axes = frame_b.R.T;
    end if;
    frame_b.f = -frame_b.R.T*(force*axes);
    frame_b.t = {0, 0, 0};
    annotation(Icon(graphics = {
      Polygon(points = {{-90, 12}, {40, 12}, {40, 36}, {90, 0}, {40, -36}, {40, -12}, {-90, -12}},
        lineColor = {26, 134, 96}, fillColor = {216, 241, 230}, fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 62}, {150, 98}}, textString = "%name", textColor = {45, 55, 72})}));
  end WorldForce;

  model Force "A force on the part at frame_b, with its reaction at frame_a"
    extends Interfaces.PartialTwoFrames;
    extends Internal.Drawn;
    Modelica.Blocks.Interfaces.RealInput force[3](each unit = "N") "Force on the part at frame_b"
      annotation(Placement(transformation(origin = {-60, 120}, extent = {{-20, -20}, {20, 20}}, rotation = 270)));
    input Types.Color forceColor = Types.Defaults.ForceColor "Colour of the arrow";
    parameter Types.ResolveInFrameAB resolveInFrame = Types.ResolveInFrameAB.frame_b "Whose axes the vector is given in"
      annotation(Evaluate = true);
    Interfaces.Frame_resolve frame_resolve(R(T = axes), f = {0, 0, 0},
      t = {0, 0, 0}) if resolveInFrame == Types.ResolveInFrameAB.frame_resolve "Frame that lends its axes"
      annotation(Placement(transformation(origin = {40, 100}, extent = {{-16, -16}, {16, 16}}, rotation = 90)));
  protected
    Real axes[3, 3] "Rows are the chosen axes";
    ModelicaServices.Animation.Vector arrow(R = frame_b.R, r = frame_b.r_0, coordinates = -frame_b.f,
      quantity = Types.VectorQuantity.Force, headAtOrigin = true, color = forceColor,
      specularCoefficient = specularCoefficient) if drawn;
  equation
    if resolveInFrame == Types.ResolveInFrameAB.world then
      axes = identity(3);
    elseif resolveInFrame == Types.ResolveInFrameAB.frame_a then
      axes = frame_a.R.T;
    elseif resolveInFrame == Types.ResolveInFrameAB.frame_b then
      axes = frame_b.R.T;
    end if;
    frame_b.f = -frame_b.R.T*(force*axes);
    frame_b.t = {0, 0, 0};
    frame_a.f = frame_a.R.T*(force*axes);
    frame_a.t = cross(frame_a.R.T*(frame_b.r_0 - frame_a.r_0), frame_a.f);
    annotation(Icon(graphics = {
      Line(points = {{-60, 100}, {-60, 12}}, color = {52, 64, 140}),
      Polygon(points = {{-90, 12}, {40, 12}, {40, 36}, {90, 0}, {40, -36}, {40, -12}, {-90, -12}},
        lineColor = {26, 134, 96}, fillColor = {216, 241, 230}, fillPattern = FillPattern.Solid),
      Text(extent = {{-150, -100}, {150, -64}}, textString = "%name", textColor = {45, 55, 72})}));
  end Force;

  model WorldTorque "A torque from outside the mechanism, given by a signal"
    extends Interfaces.PartialOneFrame_b;
    extends Internal.Drawn;
    Modelica.Blocks.Interfaces.RealInput torque[3](each unit = "N.m") "Torque on the part at frame_b"
      annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
    input Types.Color color = Types.Defaults.TorqueColor "Colour of the arrow";
    parameter Types.ResolveInFrameB resolveInFrame = Types.ResolveInFrameB.world "Whose axes the vector is given in"
      annotation(Evaluate = true);
    Interfaces.Frame_resolve frame_resolve(R(T = axes), f = {0, 0, 0},
      t = {0, 0, 0}) if resolveInFrame == Types.ResolveInFrameB.frame_resolve "Frame that lends its axes"
      annotation(Placement(transformation(origin = {0, 100}, extent = {{-16, -16}, {16, 16}}, rotation = 90)));
  protected
    Real axes[3, 3] "Rows are the chosen axes";
    ModelicaServices.Animation.Vector arrow(R = frame_b.R, r = frame_b.r_0, coordinates = -frame_b.t,
      quantity = Types.VectorQuantity.Torque, headAtOrigin = true, twoHeadedArrow = true, color = color,
      specularCoefficient = specularCoefficient) if drawn;
  equation
    if resolveInFrame == Types.ResolveInFrameB.world then
      axes = identity(3);
    elseif resolveInFrame == Types.ResolveInFrameB.frame_b then
      axes = frame_b.R.T;
    end if;
    frame_b.t = -frame_b.R.T*(torque*axes);
    frame_b.f = {0, 0, 0};
    annotation(Icon(graphics = {
      Line(points = {{-95, 0}, {90, 0}}, color = {26, 134, 96}, thickness = 0.5),
      Line(points = {{-10, -55}, {55, 0}, {5, 46}}, color = {26, 134, 96}, thickness = 0.5, smooth = Smooth.Bezier),
      Polygon(points = {{-10, 60}, {2, 37}, {14, 50}}, lineColor = {26, 134, 96}, fillColor = {26, 134, 96},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 62}, {150, 98}}, textString = "%name", textColor = {45, 55, 72})}));
  end WorldTorque;

  model Torque "A torque on the part at frame_b, with its reaction at frame_a"
    extends Interfaces.PartialTwoFrames;
    extends Internal.Drawn;
    Modelica.Blocks.Interfaces.RealInput torque[3](each unit = "N.m") "Torque on the part at frame_b"
      annotation(Placement(transformation(origin = {-60, 120}, extent = {{-20, -20}, {20, 20}}, rotation = 270)));
    input Types.Color torqueColor = Types.Defaults.TorqueColor "Colour of the arrow";
    parameter Types.ResolveInFrameAB resolveInFrame = Types.ResolveInFrameAB.frame_b "Whose axes the vector is given in"
      annotation(Evaluate = true);
    Interfaces.Frame_resolve frame_resolve(R(T = axes), f = {0, 0, 0},
      t = {0, 0, 0}) if resolveInFrame == Types.ResolveInFrameAB.frame_resolve "Frame that lends its axes"
      annotation(Placement(transformation(origin = {40, 100}, extent = {{-16, -16}, {16, 16}}, rotation = 90)));
  protected
    Real axes[3, 3] "Rows are the chosen axes";
    ModelicaServices.Animation.Vector arrow(R = frame_b.R, r = frame_b.r_0, coordinates = -frame_b.t,
      quantity = Types.VectorQuantity.Torque, headAtOrigin = true, twoHeadedArrow = true, color = torqueColor,
      specularCoefficient = specularCoefficient) if drawn;
  equation
    if resolveInFrame == Types.ResolveInFrameAB.world then
      axes = identity(3);
    elseif resolveInFrame == Types.ResolveInFrameAB.frame_a then
      axes = frame_a.R.T;
    elseif resolveInFrame == Types.ResolveInFrameAB.frame_b then
      axes = frame_b.R.T;
    end if;
    frame_b.t = -frame_b.R.T*(torque*axes);
    frame_b.f = {0, 0, 0};
    frame_a.t = frame_a.R.T*(torque*axes);
    frame_a.f = {0, 0, 0};
    annotation(Icon(graphics = {
      Line(points = {{-60, 100}, {-60, 12}}, color = {52, 64, 140}),
      Line(points = {{-95, 0}, {90, 0}}, color = {26, 134, 96}, thickness = 0.5),
      Line(points = {{-10, -55}, {55, 0}, {5, 46}}, color = {26, 134, 96}, thickness = 0.5, smooth = Smooth.Bezier),
      Polygon(points = {{-10, 60}, {2, 37}, {14, 50}}, lineColor = {26, 134, 96}, fillColor = {26, 134, 96},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, -100}, {150, -64}}, textString = "%name", textColor = {45, 55, 72})}));
  end Torque;

  model Spring "A linear spring between two points, with an optional point mass on it"
    extends Interfaces.LineForceBase;
    extends Internal.Coil;
    parameter SI.Mass m = 0 "Mass of the spring";
    parameter Real lengthFraction(min = 0, max = 1) = 0.5 "Where that mass sits, from 0 at frame_a to 1 at frame_b";
    parameter Boolean showMass = true "Whether the mass is drawn" annotation(Evaluate = true);
    input SI.Diameter massDiameter = 0.9*max(0, width - 2*coilWidth) "Its size";
    input Types.Color massColor = Types.Defaults.BodyColor "Its colour";
  protected
    parameter Boolean heavy = m > 0 annotation(Evaluate = true);
    SI.Position centre[3] = frame_a.r_0 + lengthFraction*r_rel_0;
    SI.Velocity speed[3];
    SI.Force carried[3] "What it takes to move the mass, shared between the ends by the lever rule";
    Internal.Ball ball(r = centre, diameter = massDiameter, color = massColor) if drawn and heavy and showMass;
  equation
    from = frame_a.r_0;
    along = e_rel_0;
    span = s;
    f = c*(length - s_unstretched);
    if heavy then
      speed = der(centre);
      carried = m*(der(speed) - world.gravityAcceleration(centre));
    else
      speed = {0, 0, 0};
      carried = {0, 0, 0};
    end if;
    frame_a.f = frame_a.R.T*((1 - lengthFraction)*carried - f*e_rel_0);
    frame_b.f = frame_b.R.T*(lengthFraction*carried + f*e_rel_0);
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {-60, 0}, {-50, 30}, {-30, -30}, {-10, 30}, {10, -30}, {30, 30}, {50, -30}, {60, 0},
        {100, 0}}, color = {45, 55, 72}, thickness = 0.5),
      Text(extent = {{-150, 45}, {150, 81}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -73}, {150, -45}}, textString = "c=%c", textColor = {96, 108, 126})}));
  end Spring;

  model Damper "A linear damper between two points"
    extends Internal.Dashpot;
    extends Interfaces.PartialLineForce;
    parameter SI.TranslationalDampingConstant d(min = 0, start = 0) "Damping";
  equation
    from = frame_a.r_0;
    along = e_rel_0;
    span = s;
    f = d*der(s);
    lossPower = f*der(s);
    annotation(Icon(graphics = {
      Rectangle(extent = {{-45, -26}, {15, 26}}, pattern = LinePattern.None, fillColor = {226, 231, 238},
        fillPattern = FillPattern.Solid),
      Line(points = {{50, 26}, {-45, 26}, {-45, -26}, {50, -26}}, color = {45, 55, 72}, thickness = 0.5),
      Line(points = {{-100, 0}, {-45, 0}}, color = {45, 55, 72}, thickness = 0.5),
      Line(points = {{15, 0}, {100, 0}}, color = {45, 55, 72}, thickness = 0.5),
      Rectangle(extent = {{9, -19}, {19, 19}}, lineColor = {45, 55, 72}, fillColor = {45, 55, 72},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 45}, {150, 81}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -73}, {150, -45}}, textString = "d=%d", textColor = {96, 108, 126})}));
  end Damper;

  model SpringDamperParallel "A linear spring and damper side by side between two points"
    extends Internal.Coil;
    extends Internal.Dashpot;
    extends Interfaces.PartialLineForce;
    parameter SI.TranslationalDampingConstant d(min = 0) = 0 "Damping";
  equation
    from = frame_a.r_0;
    along = e_rel_0;
    span = s;
    f = c*(s - s_unstretched) + d*der(s);
    lossPower = d*der(s)^2;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {-72, 0}}, color = {45, 55, 72}, thickness = 0.5),
      Line(points = {{72, 0}, {100, 0}}, color = {45, 55, 72}, thickness = 0.5),
      Rectangle(extent = {{-30, -54}, {10, -18}}, pattern = LinePattern.None, fillColor = {226, 231, 238},
        fillPattern = FillPattern.Solid),
      Line(points = {{-30, -36}, {-72, -36}, {-72, 36}, {-48, 36}, {-40, 56}, {-24, 16}, {-8, 56}, {8, 16}, {24, 56},
        {40, 16}, {48, 36}, {72, 36}, {72, -36}, {10, -36}}, color = {45, 55, 72}, thickness = 0.5),
      Line(points = {{35, -18}, {-30, -18}, {-30, -54}, {35, -54}}, color = {45, 55, 72}, thickness = 0.5),
      Rectangle(extent = {{6, -49}, {14, -23}}, lineColor = {45, 55, 72}, fillColor = {45, 55, 72},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 66}, {150, 102}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -92}, {150, -64}}, textString = "c=%c", textColor = {96, 108, 126})}));
  end SpringDamperParallel;
end Forces;
