within Modelica.Mechanics.Rotational;
package Components "Inertias, springs, gears and friction"
  extends Modelica.Icons.Package;
  import Losses = Modelica.Thermal.HeatTransfer.Interfaces;

  model Fixed "A flange that cannot move"
    parameter SI.Angle phi0 = 0 "Where it is held";
    Interfaces.Flange_b flange "The held flange" annotation(Placement(transformation(extent = {{-10, -10}, {10, 10}})));
  equation
    flange.phi = phi0;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-70, -70}, {70, -40}}, pattern = LinePattern.None, fillColor = {226, 231, 238},
        fillPattern = FillPattern.Solid),
      Line(points = {{-70, -40}, {70, -40}}, color = {45, 55, 72}, thickness = 0.5),
      Line(points = {{0, 0}, {0, -40}}, color = {45, 55, 72}, thickness = 0.5),
      Text(extent = {{-150, -116}, {150, -80}}, textString = "%name", textColor = {45, 55, 72})}));
  end Fixed;

  model Inertia "A rigid flywheel"
    extends Interfaces.PartialTwoFlanges;
    parameter SI.Inertia J(min = 0, start = 1) "Moment of inertia";
    parameter StateSelect stateSelect = StateSelect.default "Preference for phi and w as states";
    SI.Angle phi(stateSelect = stateSelect) "Angle";
    SI.AngularVelocity w(start = 0, stateSelect = stateSelect) "Speed";
    SI.AngularAcceleration a(start = 0) "Acceleration";
  equation
    flange_a.phi = phi;
    flange_b.phi = phi;
    der(phi) = w;
    der(w) = a;
    flange_a.tau + flange_b.tau = J*a;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-100, -8}, {100, 8}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
        fillPattern = FillPattern.Solid),
      Rectangle(extent = {{-42, -60}, {42, 60}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
        fillPattern = FillPattern.Solid, radius = 12),
      Rectangle(extent = {{-41, 18}, {41, 36}}, pattern = LinePattern.None, fillColor = {226, 231, 238},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 68}, {150, 104}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -96}, {150, -68}}, textString = "J=%J", textColor = {96, 108, 126})}));
  end Inertia;

  model Disc "A massless rigid part whose ends are turned against each other"
    extends Interfaces.PartialTwoFlanges;
    parameter SI.Angle deltaPhi = 0 "How far flange_b is ahead of flange_a";
    SI.Angle phi = flange_a.phi + deltaPhi/2 "Angle halfway between them";
  equation
    flange_b.phi = flange_a.phi + deltaPhi;
    flange_a.tau = -flange_b.tau;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-100, -8}, {100, 8}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
        fillPattern = FillPattern.Solid),
      Rectangle(extent = {{-14, -50}, {14, 50}}, lineColor = {45, 55, 72}, fillColor = {226, 231, 238},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 60}, {150, 96}}, textString = "%name", textColor = {45, 55, 72})}));
  end Disc;

  model Spring "A linear spring"
    extends Interfaces.PartialCompliant;
    parameter SI.RotationalSpringConstant c(min = 0, start = 1e5) "Stiffness";
    parameter SI.Angle phi_rel0 = 0 "Value of phi_rel at which it is relaxed";
  equation
    tau = c*(phi_rel - phi_rel0);
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {-60, 0}, {-50, 30}, {-30, -30}, {-10, 30}, {10, -30}, {30, 30}, {50, -30}, {60, 0},
        {100, 0}}, color = {45, 55, 72}, thickness = 0.5),
      Text(extent = {{-150, 45}, {150, 81}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -73}, {150, -45}}, textString = "c=%c", textColor = {96, 108, 126})}));
  end Spring;

  model Damper "A linear damper"
    extends Interfaces.PartialCompliantWithRelativeStates;
    extends Losses.PartialElementaryConditionalHeatPortWithoutT;
    parameter SI.RotationalDampingConstant d(min = 0, start = 0) "Damping";
  equation
    tau = d*w_rel;
    lossPower = d*w_rel^2;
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

  model SpringDamper "A linear spring and damper side by side"
    extends Interfaces.PartialCompliantWithRelativeStates;
    extends Losses.PartialElementaryConditionalHeatPortWithoutT;
    parameter SI.RotationalSpringConstant c(min = 0, start = 1e5) "Stiffness";
    parameter SI.Angle phi_rel0 = 0 "Value of phi_rel at which it is relaxed";
    parameter SI.RotationalDampingConstant d(min = 0, start = 0) "Damping";
  equation
    tau = d*w_rel + c*(phi_rel - phi_rel0);
    lossPower = d*w_rel^2;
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
  end SpringDamper;

  model ElastoBacklash "A spring and damper with free play"
    extends Interfaces.PartialCompliantWithRelativeStates;
    extends Losses.PartialElementaryConditionalHeatPortWithoutT;
    parameter SI.RotationalSpringConstant c(min = 0, start = 1e5) "Stiffness";
    parameter SI.Angle phi_rel0 = 0 "Value of phi_rel at which it is relaxed";
    parameter SI.RotationalDampingConstant d(min = 0, start = 0) "Damping";
    parameter SI.Angle b(min = 0) = 0 "Whole width of the play";
  protected
    SI.Angle twist = phi_rel - phi_rel0;
    SI.Torque elastic = c*(if twist > b/2 then twist - b/2 elseif twist < -b/2 then twist + b/2 else 0);
    SI.Torque viscous;
  equation
    // Damping is capped by the elastic torque, so contact begins without a jump and never sticks.
    viscous = if b > 1e-10 then Internal.capped(d*w_rel, elastic) else d*w_rel;
    tau = elastic + viscous;
    lossPower = viscous*w_rel;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {-80, 0}, {-72, 24}, {-56, -24}, {-40, 24}, {-24, -24}, {-16, 0}, {0, 0}},
        color = {45, 55, 72}, thickness = 0.5),
      Line(points = {{0, 0}, {0, -30}, {70, -30}, {70, 15}}, color = {45, 55, 72}, thickness = 0.5),
      Line(points = {{0, 0}, {0, 15}}, color = {45, 55, 72}, thickness = 0.5),
      Line(points = {{35, -15}, {35, 40}, {85, 40}, {85, 0}, {100, 0}}, color = {45, 55, 72}, thickness = 0.5),
      Text(extent = {{-150, 52}, {150, 88}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -73}, {150, -45}}, textString = "b=%b", textColor = {96, 108, 126})}));
  end ElastoBacklash;

  model BearingFriction "Dry friction against the housing, with sticking"
    extends Rubbing;
    parameter Real tau_pos[:, 2] = [0, 1] "Rows of speed and sliding torque, for positive speeds";
    parameter Real peak(min = 1) = 1 "Breakaway torque over sliding torque at rest";
  equation
    free = false;
    sliding = Internal.lookUp(tau_pos, direction*w);
    breakaway = peak*Internal.lookUp(tau_pos, 0);
    annotation(Icon(graphics = {
      Rectangle(extent = {{-50, 12}, {50, 40}}, lineColor = {45, 55, 72}, fillColor = {240, 176, 48},
        fillPattern = FillPattern.Solid),
      Rectangle(extent = {{-50, -40}, {50, -12}}, lineColor = {45, 55, 72}, fillColor = {240, 176, 48},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 50}, {150, 86}}, textString = "%name", textColor = {45, 55, 72})}));
  end BearingFriction;

  model Brake "A friction brake, pressed by a signal"
    extends Rubbing;
    extends Internal.Pads;
  equation
    free = fn <= 0;
    mu = Internal.lookUp(mu_pos, direction*w);
    sliding = cgeo*mu*fn;
    breakaway = peak*cgeo*Internal.lookUp(mu_pos, 0)*fn;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-10, -55}, {10, 55}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
        fillPattern = FillPattern.Solid),
      Rectangle(extent = {{-32, 25}, {-14, 60}}, lineColor = {45, 55, 72}, fillColor = {240, 176, 48},
        fillPattern = FillPattern.Solid),
      Rectangle(extent = {{14, 25}, {32, 60}}, lineColor = {45, 55, 72}, fillColor = {240, 176, 48},
        fillPattern = FillPattern.Solid),
      Line(points = {{-23, 60}, {-23, 76}, {23, 76}, {23, 60}}, color = {45, 55, 72}),
      Line(points = {{0, 76}, {0, 90}}, color = {52, 64, 140}),
      Text(extent = {{-150, -156}, {150, -120}}, textString = "%name", textColor = {45, 55, 72})}));
  end Brake;

  model Clutch "A friction clutch that slips, then locks"
    extends Plates;
  equation
    free = fn <= 0;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-16, -52}, {-5, 52}}, lineColor = {45, 55, 72}, fillColor = {240, 176, 48},
        fillPattern = FillPattern.Solid),
      Rectangle(extent = {{5, -52}, {16, 52}}, lineColor = {45, 55, 72}, fillColor = {240, 176, 48},
        fillPattern = FillPattern.Solid)}));
  end Clutch;

  model OneWayClutch "A freewheel beside a clutch: flange_b may run ahead of flange_a, but never fall behind"
    extends Plates(blockedBackward = true, fn = fn_max*max(f_normalized, 0));
    Boolean stuck = locked "The same as locked";
  initial equation
    assert(w_rel > -1e-8, "a one-way clutch cannot start with flange_b slower than flange_a");
  equation
    free = false;
    annotation(Icon(graphics = {
      Polygon(points = {{-16, 52}, {10, 18}, {-16, 18}, {10, -16}, {-16, -16}, {10, -50}, {-16, -50}},
        lineColor = {45, 55, 72}, fillColor = {240, 176, 48}, fillPattern = FillPattern.Solid)}));
  end OneWayClutch;

  model IdealGear "A gear without inertia, play or losses"
    extends Interfaces.PartialElementaryTwoFlangesAndSupport2;
    parameter Real ratio(start = 1) "Turns of flange_a for one turn of flange_b";
    SI.Angle phi_a = flange_a.phi - phi_support "Angle of flange_a against the housing";
    SI.Angle phi_b = flange_b.phi - phi_support "Angle of flange_b against the housing";
  equation
    phi_a = ratio*phi_b;
    flange_b.tau = -ratio*flange_a.tau;
    annotation(Icon(graphics = {
      Line(points = {{0, -60}, {0, -100}}, color = {45, 55, 72}),
      Rectangle(extent = {{-100, -8}, {100, 8}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
        fillPattern = FillPattern.Solid),
      Rectangle(extent = {{-74, -60}, {74, 60}}, lineColor = {45, 55, 72}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid, radius = 14),
      Ellipse(extent = {{-62, -22}, {-18, 22}}, lineColor = {45, 55, 72}, fillColor = {240, 176, 48},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{-18, -41}, {64, 41}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{-45, -5}, {-35, 5}}, lineColor = {45, 55, 72}, fillColor = {45, 55, 72},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{17, -6}, {29, 6}}, lineColor = {45, 55, 72}, fillColor = {45, 55, 72},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 68}, {150, 104}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -146}, {150, -118}}, textString = "ratio=%ratio", textColor = {96, 108, 126})}));
  end IdealGear;

  model IdealPlanetary "A planetary gear without inertia, play or losses"
    parameter Real ratio(start = 2) "Teeth of the ring over teeth of the sun";
    Interfaces.Flange_a sun "The sun wheel" annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
    Interfaces.Flange_a carrier "The planet carrier"
      annotation(Placement(transformation(extent = {{-110, 30}, {-90, 50}})));
    Interfaces.Flange_b ring "The ring wheel" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
  equation
    sun.phi - carrier.phi = -ratio*(ring.phi - carrier.phi);
    ring.tau = ratio*sun.tau;
    sun.tau + carrier.tau + ring.tau = 0;
    annotation(Icon(graphics = {
      Ellipse(extent = {{-72, -72}, {72, 72}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{-60, -60}, {60, 60}}, lineColor = {45, 55, 72}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{-19, 21}, {19, 59}}, lineColor = {45, 55, 72}, fillColor = {226, 231, 238},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{-54, -39}, {-16, -1}}, lineColor = {45, 55, 72}, fillColor = {226, 231, 238},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{16, -39}, {54, -1}}, lineColor = {45, 55, 72}, fillColor = {226, 231, 238},
        fillPattern = FillPattern.Solid),
      Line(points = {{-100, 0}, {0, 0}}, color = {45, 55, 72}, thickness = 0.5),
      Ellipse(extent = {{-21, -21}, {21, 21}}, lineColor = {45, 55, 72}, fillColor = {240, 176, 48},
        fillPattern = FillPattern.Solid),
      Line(points = {{-100, 40}, {0, 40}}, color = {45, 55, 72}, thickness = 0.5),
      Line(points = {{72, 0}, {100, 0}}, color = {45, 55, 72}, thickness = 0.5),
      Text(extent = {{-150, 80}, {150, 116}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -108}, {150, -80}}, textString = "ratio=%ratio", textColor = {96, 108, 126})}));
  end IdealPlanetary;

  model IdealGearR2T "A rack and pinion without inertia, play or losses"
    extends Interfaces.PartialElementaryRotationalToTranslational;
    parameter Real ratio(unit = "rad/m", start = 1) "Angle of the pinion per travel of the rack";
  equation
    flangeR.phi - phi_support = ratio*(flangeT.s - s_support);
    flangeT.f = -ratio*flangeR.tau;
    annotation(Icon(graphics = {
      Ellipse(extent = {{-58, -38}, {18, 38}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
        fillPattern = FillPattern.Solid),
      Line(points = {{-100, 0}, {-20, 0}}, color = {45, 55, 72}, thickness = 0.5),
      Ellipse(extent = {{-26, -6}, {-14, 6}}, lineColor = {45, 55, 72}, fillColor = {45, 55, 72},
        fillPattern = FillPattern.Solid),
      Polygon(points = {{-80, -62}, {-80, -46}, {-65, -34}, {-50, -46}, {-35, -34}, {-20, -46}, {-5, -34}, {10, -46},
        {25, -34}, {40, -46}, {55, -34}, {70, -46}, {70, -62}}, lineColor = {26, 134, 96}, fillColor = {216, 241, 230},
        fillPattern = FillPattern.Solid),
      Line(points = {{70, -54}, {84, -54}, {84, 0}, {100, 0}}, color = {26, 134, 96}, thickness = 0.5),
      Text(extent = {{-150, 50}, {150, 86}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -98}, {150, -70}}, textString = "ratio=%ratio", textColor = {96, 108, 126})}));
  end IdealGearR2T;

  model IdealRollingWheel "A massless wheel that rolls without slip"
    extends Interfaces.PartialElementaryRotationalToTranslational;
    parameter SI.Distance radius(start = 0.3) "Rolling radius";
  equation
    flangeT.s - s_support = radius*(flangeR.phi - phi_support);
    flangeR.tau = -radius*flangeT.f;
    annotation(Icon(graphics = {
      Ellipse(extent = {{-60, -60}, {60, 60}}, lineColor = {45, 55, 72}, fillColor = {96, 108, 126},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{-40, -40}, {40, 40}}, lineColor = {45, 55, 72}, fillColor = {226, 231, 238},
        fillPattern = FillPattern.Solid),
      Line(points = {{-100, 0}, {0, 0}}, color = {45, 55, 72}, thickness = 0.5),
      Line(points = {{0, 0}, {100, 0}}, color = {26, 134, 96}, thickness = 0.5),
      Ellipse(extent = {{-8, -8}, {8, 8}}, lineColor = {45, 55, 72}, fillColor = {45, 55, 72},
        fillPattern = FillPattern.Solid),
      Line(points = {{-85, -62}, {85, -62}}, color = {26, 134, 96}, thickness = 0.5),
      Text(extent = {{-150, 68}, {150, 104}}, textString = "%name", textColor = {45, 55, 72})}));
  end IdealRollingWheel;

protected
  partial model Rubbing "A rigid shaft that rubs on its housing"
    extends Interfaces.PartialElementaryTwoFlangesAndSupport2;
    extends Internal.StickSlip;
    extends Losses.PartialElementaryConditionalHeatPortWithoutT;
    parameter SI.AngularVelocity w_small = 1e10 "Accepted for compatibility; it has no effect here";
    SI.Angle phi "Angle against the housing";
    SI.AngularVelocity w "Speed";
    SI.AngularAcceleration a "Acceleration";
    SI.Torque tau "Friction torque, which opposes the motion";
  equation
    flange_a.phi = phi_support + phi;
    flange_b.phi = flange_a.phi;
    der(phi) = w;
    der(w) = a;
    tau = load;
    slipSpeed = w;
    slipAcceleration = a;
    friction = tau;
    lossPower = tau*w;
    annotation(Icon(graphics = {
      Line(points = {{0, -40}, {0, -100}}, color = {45, 55, 72}),
      Rectangle(extent = {{-100, -8}, {100, 8}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
        fillPattern = FillPattern.Solid)}));
  end Rubbing;

  partial model Plates "Two friction plates, pressed together by a signal"
    extends Interfaces.PartialCompliantWithRelativeStates;
    extends Internal.StickSlip;
    extends Internal.Pads;
    extends Losses.PartialElementaryConditionalHeatPortWithoutT;
    parameter SI.AngularVelocity w_small = 1e10 "Accepted for compatibility; it has no effect here";
  equation
    slipSpeed = w_rel;
    slipAcceleration = a_rel;
    friction = tau;
    mu = Internal.lookUp(mu_pos, direction*w_rel);
    sliding = cgeo*mu*noEvent(max(fn, 0));
    breakaway = peak*cgeo*Internal.lookUp(mu_pos, 0)*noEvent(max(fn, 0));
    lossPower = tau*w_rel;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-100, -8}, {-30, 8}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
        fillPattern = FillPattern.Solid),
      Rectangle(extent = {{30, -8}, {100, 8}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
        fillPattern = FillPattern.Solid),
      Rectangle(extent = {{-34, -58}, {-16, 58}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
        fillPattern = FillPattern.Solid),
      Rectangle(extent = {{16, -58}, {34, 58}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
        fillPattern = FillPattern.Solid),
      Line(points = {{0, 90}, {0, 66}}, color = {52, 64, 140}),
      Text(extent = {{-150, -104}, {150, -68}}, textString = "%name", textColor = {45, 55, 72})}));
  end Plates;
end Components;
