within Modelica.Mechanics.Translational;
package Components "Masses, springs, stops and friction"
  extends Modelica.Icons.Package;
  import Losses = Modelica.Thermal.HeatTransfer.Interfaces;

  model Fixed "A flange that cannot move"
    parameter SI.Position s0 = 0 "Where it is held";
    Interfaces.Flange_b flange "The held flange" annotation(Placement(transformation(extent = {{-10, -10}, {10, 10}})));
  equation
    flange.s = s0;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-70, -70}, {70, -40}}, pattern = LinePattern.None, fillColor = {226, 231, 238},
        fillPattern = FillPattern.Solid),
      Line(points = {{-70, -40}, {70, -40}}, color = {26, 134, 96}, thickness = 0.5),
      Line(points = {{0, 0}, {0, -40}}, color = {26, 134, 96}, thickness = 0.5),
      Text(extent = {{-150, -116}, {150, -80}}, textString = "%name", textColor = {45, 55, 72})}));
  end Fixed;

  model Mass "A rigid sliding mass"
    extends Interfaces.PartialRigid(s(start = 0, stateSelect = stateSelect));
    parameter SI.Mass m(min = 0, start = 1) "Mass";
    parameter StateSelect stateSelect = StateSelect.default "Preference for s and v as states";
    SI.Velocity v(start = 0, stateSelect = stateSelect) "Speed";
    SI.Acceleration a(start = 0) "Acceleration";
  equation
    der(s) = v;
    der(v) = a;
    flange_a.f + flange_b.f = m*a;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {100, 0}}, color = {26, 134, 96}, thickness = 0.5),
      Rectangle(extent = {{-58, -40}, {58, 40}}, lineColor = {26, 134, 96}, fillColor = {216, 241, 230},
        fillPattern = FillPattern.Solid, radius = 8),
      Line(points = {{-30, 0}, {14, 0}}, color = {26, 134, 96}),
      Polygon(points = {{34, 0}, {10, 9}, {10, -9}}, lineColor = {26, 134, 96}, fillColor = {26, 134, 96},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 50}, {150, 86}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -78}, {150, -50}}, textString = "m=%m", textColor = {96, 108, 126})}));
  end Mass;

  model Rod "A massless rigid part whose ends are a fixed length apart"
    extends Interfaces.PartialRigid;
  equation
    flange_a.f = -flange_b.f;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-100, -8}, {100, 8}}, lineColor = {26, 134, 96}, fillColor = {216, 241, 230},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 30}, {150, 66}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -58}, {150, -30}}, textString = "L=%L", textColor = {96, 108, 126})}));
  end Rod;

  model Spring "A linear spring"
    extends Interfaces.PartialCompliant;
    parameter SI.TranslationalSpringConstant c(min = 0, start = 1) "Stiffness";
    parameter SI.Position s_rel0 = 0 "Value of s_rel at which it is relaxed";
  equation
    f = c*(s_rel - s_rel0);
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {-60, 0}, {-50, 30}, {-30, -30}, {-10, 30}, {10, -30}, {30, 30}, {50, -30}, {60, 0},
        {100, 0}}, color = {26, 134, 96}, thickness = 0.5),
      Text(extent = {{-150, 45}, {150, 81}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -73}, {150, -45}}, textString = "c=%c", textColor = {96, 108, 126})}));
  end Spring;

  model Damper "A linear damper"
    extends Interfaces.PartialCompliantWithRelativeStates;
    extends Losses.PartialElementaryConditionalHeatPortWithoutT;
    parameter SI.TranslationalDampingConstant d(min = 0, start = 0) "Damping";
  equation
    f = d*v_rel;
    lossPower = d*v_rel^2;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-45, -26}, {15, 26}}, pattern = LinePattern.None, fillColor = {226, 231, 238},
        fillPattern = FillPattern.Solid),
      Line(points = {{50, 26}, {-45, 26}, {-45, -26}, {50, -26}}, color = {26, 134, 96}, thickness = 0.5),
      Line(points = {{-100, 0}, {-45, 0}}, color = {26, 134, 96}, thickness = 0.5),
      Line(points = {{15, 0}, {100, 0}}, color = {26, 134, 96}, thickness = 0.5),
      Rectangle(extent = {{9, -19}, {19, 19}}, lineColor = {26, 134, 96}, fillColor = {26, 134, 96},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 45}, {150, 81}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -73}, {150, -45}}, textString = "d=%d", textColor = {96, 108, 126})}));
  end Damper;

  model SpringDamper "A linear spring and damper side by side"
    extends Interfaces.PartialCompliantWithRelativeStates;
    extends Losses.PartialElementaryConditionalHeatPortWithoutT;
    parameter SI.TranslationalSpringConstant c(min = 0, start = 1) "Stiffness";
    parameter SI.Position s_rel0 = 0 "Value of s_rel at which it is relaxed";
    parameter SI.TranslationalDampingConstant d(min = 0, start = 1) "Damping";
  equation
    f = d*v_rel + c*(s_rel - s_rel0);
    lossPower = d*v_rel^2;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {-72, 0}}, color = {26, 134, 96}, thickness = 0.5),
      Line(points = {{72, 0}, {100, 0}}, color = {26, 134, 96}, thickness = 0.5),
      Rectangle(extent = {{-30, -54}, {10, -18}}, pattern = LinePattern.None, fillColor = {226, 231, 238},
        fillPattern = FillPattern.Solid),
      Line(points = {{-30, -36}, {-72, -36}, {-72, 36}, {-48, 36}, {-40, 56}, {-24, 16}, {-8, 56}, {8, 16}, {24, 56},
        {40, 16}, {48, 36}, {72, 36}, {72, -36}, {10, -36}}, color = {26, 134, 96}, thickness = 0.5),
      Line(points = {{35, -18}, {-30, -18}, {-30, -54}, {35, -54}}, color = {26, 134, 96}, thickness = 0.5),
      Rectangle(extent = {{6, -49}, {14, -23}}, lineColor = {26, 134, 96}, fillColor = {26, 134, 96},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 66}, {150, 102}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -92}, {150, -64}}, textString = "c=%c", textColor = {96, 108, 126})}));
  end SpringDamper;

  model ElastoGap "A compliant stop that pushes once the gap has closed, and never pulls"
    extends Interfaces.PartialCompliantWithRelativeStates;
    extends Losses.PartialElementaryConditionalHeatPortWithoutT;
    parameter SI.TranslationalSpringConstant c(min = 0, start = 1) "Stiffness";
    parameter SI.Position s_rel0 = 0 "Value of s_rel at which it is relaxed";
    parameter SI.TranslationalDampingConstant d(min = 0, start = 1) "Damping";
    parameter Real n(min = 1) = 1 "Exponent of the force law, 1.5 for Hertz contact";
    parameter SI.Length s_ref = 1 "A depth at which the force is known";
    parameter SI.Force f_ref(min = 0) = c*s_ref "The force at that depth";
    Boolean contact = s_rel < s_rel0 "Whether the gap is closed";
  protected
    SI.Force elastic = if contact then -f_ref*(abs(s_rel - s_rel0)/s_ref)^n else 0;
    SI.Force viscous;
  equation
    // Damping is capped by the elastic force, so contact begins without a jump and never sticks.
    viscous = Internal.capped(d*v_rel, elastic);
    f = elastic + viscous;
    lossPower = viscous*v_rel;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {-70, 0}, {-60, 28}, {-40, -28}, {-20, 28}, {0, -28}, {10, 0}, {22, 0}},
        color = {26, 134, 96}, thickness = 0.5),
      Rectangle(extent = {{22, -34}, {30, 34}}, lineColor = {26, 134, 96}, fillColor = {26, 134, 96},
        fillPattern = FillPattern.Solid),
      Rectangle(extent = {{56, -44}, {68, 44}}, lineColor = {26, 134, 96}, fillColor = {216, 241, 230},
        fillPattern = FillPattern.Solid),
      Line(points = {{68, 0}, {100, 0}}, color = {26, 134, 96}, thickness = 0.5),
      Text(extent = {{-150, 54}, {150, 90}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -80}, {150, -52}}, textString = "c=%c", textColor = {96, 108, 126})}));
  end ElastoGap;

  model SupportFriction "Dry friction against the housing, with sticking"
    extends Rubbing;
    parameter Real f_pos[:, 2] = [0, 1] "Rows of speed and sliding force, for positive speeds";
    parameter Real peak(min = 1) = 1 "Breakaway force over sliding force at rest";
  equation
    free = false;
    sliding = Internal.lookUp(f_pos, direction*v);
    breakaway = peak*Internal.lookUp(f_pos, 0);
    annotation(Icon(graphics = {
      Rectangle(extent = {{-50, 12}, {50, 40}}, lineColor = {26, 134, 96}, fillColor = {240, 176, 48},
        fillPattern = FillPattern.Solid),
      Rectangle(extent = {{-50, -40}, {50, -12}}, lineColor = {26, 134, 96}, fillColor = {240, 176, 48},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 50}, {150, 86}}, textString = "%name", textColor = {45, 55, 72})}));
  end SupportFriction;

  model Brake "A friction brake, pressed by a signal"
    extends Rubbing;
    extends Internal.Pads;
  equation
    free = fn <= 0;
    mu = Internal.lookUp(mu_pos, direction*v);
    sliding = cgeo*mu*fn;
    breakaway = peak*cgeo*Internal.lookUp(mu_pos, 0)*fn;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-40, 12}, {40, 36}}, lineColor = {26, 134, 96}, fillColor = {240, 176, 48},
        fillPattern = FillPattern.Solid),
      Rectangle(extent = {{-40, -40}, {40, -12}}, lineColor = {26, 134, 96}, fillColor = {240, 176, 48},
        fillPattern = FillPattern.Solid),
      Line(points = {{0, 90}, {0, 58}}, color = {52, 64, 140}),
      Polygon(points = {{0, 38}, {9, 62}, {-9, 62}}, lineColor = {52, 64, 140}, fillColor = {52, 64, 140},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, -156}, {150, -120}}, textString = "%name", textColor = {45, 55, 72})}));
  end Brake;

  model IdealGearR2T "A rack and pinion without inertia, play or losses"
    extends Rotational.Components.IdealGearR2T;
  end IdealGearR2T;

  model IdealRollingWheel "A massless wheel that rolls without slip"
    extends Rotational.Components.IdealRollingWheel;
  end IdealRollingWheel;

  model MassWithStopAndFriction "A mass with Stribeck friction between two hard stops, which it hits without rebound"
    extends Interfaces.PartialRigid(s(start = 0, stateSelect = StateSelect.always));
    extends Internal.StickSlip(blockedForward = stopped > 0, blockedBackward = stopped < 0);
    extends Losses.PartialElementaryConditionalHeatPortWithoutT;
    parameter SI.Mass m(start = 1) "Mass";
    parameter SI.Position smax(start = 25) "Stop for the right end";
    parameter SI.Position smin(start = -25) "Stop for the left end";
    parameter SI.TranslationalDampingConstant F_prop(min = 0, start = 1) "Viscous friction";
    parameter SI.Force F_Coulomb(start = 5) "Dry friction";
    parameter SI.Force F_Stribeck(start = 10) "Extra friction at rest";
    parameter Real fexp(unit = "s/m", min = 0, start = 2) "How quickly the extra friction fades with speed";
    SI.Velocity v(start = 0, stateSelect = StateSelect.always) "Speed";
    SI.Acceleration a(start = 0) "Acceleration";
    SI.Force f "Friction, or the force of a stop";
    Integer stopped = if s >= smax - L/2 then 1 elseif s <= smin + L/2 then -1 else 0 "1 or -1 at a stop";
  equation
    der(s) = v;
    der(v) = a;
    flange_a.f + flange_b.f - f = m*a;
    free = false;
    slipSpeed = v;
    slipAcceleration = a;
    friction = f;
    sliding = F_Coulomb + F_Stribeck*exp(-fexp*abs(v)) + F_prop*direction*v;
    breakaway = F_Coulomb + F_Stribeck;
    lossPower = f*v;
    when stopped <> 0 then
      reinit(v, 0);
    end when;
    assert(noEvent(abs(2*s - smax - smin) <= (smax - smin)*(1 + 1e-6) - L), "the mass is beyond one of its stops");
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {100, 0}}, color = {26, 134, 96}, thickness = 0.5),
      Rectangle(extent = {{-45, -36}, {45, 36}}, lineColor = {26, 134, 96}, fillColor = {216, 241, 230},
        fillPattern = FillPattern.Solid, radius = 8),
      Rectangle(extent = {{-70, -46}, {70, -36}}, lineColor = {26, 134, 96}, fillColor = {240, 176, 48},
        fillPattern = FillPattern.Solid),
      Polygon(points = {{-84, -14}, {-70, -14}, {-70, -46}, {70, -46}, {70, -14}, {84, -14}, {84, -60}, {-84, -60}},
        lineColor = {26, 134, 96}, fillColor = {96, 108, 126}, fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 46}, {150, 82}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -96}, {150, -68}}, textString = "m=%m", textColor = {96, 108, 126})}));
  end MassWithStopAndFriction;

protected
  partial model Rubbing "A rigid rod that rubs on its housing"
    extends Interfaces.PartialElementaryTwoFlangesAndSupport2;
    extends Internal.StickSlip;
    extends Losses.PartialElementaryConditionalHeatPortWithoutT;
    parameter SI.Velocity v_small = 1e-3 "Accepted for compatibility; it has no effect here";
    SI.Position s "Position against the housing";
    SI.Velocity v "Speed";
    SI.Acceleration a "Acceleration";
    SI.Force f "Friction force, which opposes the motion";
  equation
    flange_a.s = s_support + s;
    flange_b.s = flange_a.s;
    der(s) = v;
    der(v) = a;
    f = load;
    slipSpeed = v;
    slipAcceleration = a;
    friction = f;
    lossPower = f*v;
    annotation(Icon(graphics = {
      Line(points = {{0, -40}, {0, -100}}, color = {26, 134, 96}),
      Rectangle(extent = {{-100, -8}, {100, 8}}, lineColor = {26, 134, 96}, fillColor = {216, 241, 230},
        fillPattern = FillPattern.Solid)}));
  end Rubbing;
end Components;
