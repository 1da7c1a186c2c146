within Modelica.Mechanics.Rotational;
package Sources "Prescribed torques and motions"
  extends Modelica.Icons.SourcesPackage;

  model Torque "A torque given by a signal"
    extends Interfaces.PartialElementaryOneFlangeAndSupport2;
    RealInput tau(unit = "N.m") "Torque that drives the flange"
      annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  equation
    flange.tau = -tau;
    annotation(Icon(graphics = {
      Line(points = {{0, -60}, {0, -100}}, color = {45, 55, 72}),
      Line(points = {{60, 0}, {100, 0}}, color = {45, 55, 72}, thickness = 0.5),
      Ellipse(extent = {{-60, -60}, {60, 60}}, lineColor = {45, 55, 72}, fillColor = {226, 231, 238},
        fillPattern = FillPattern.Solid),
      Line(points = {{-42, -8}, {-28, 52}, {26, 30}}, color = {45, 55, 72}, thickness = 0.5, smooth = Smooth.Bezier),
      Polygon(points = {{44, 22}, {25, 40}, {18, 23}}, lineColor = {45, 55, 72}, fillColor = {45, 55, 72},
        fillPattern = FillPattern.Solid),
      Line(points = {{-100, 0}, {-60, 0}}, color = {52, 64, 140}),
      Text(extent = {{-40, -46}, {40, 2}}, textString = "tau", textColor = {45, 55, 72}),
      Text(extent = {{-150, 68}, {150, 104}}, textString = "%name", textColor = {45, 55, 72})}));
  end Torque;

  model Torque2 "A torque between two flanges, given by a signal"
    extends Interfaces.PartialTwoFlanges;
    RealInput tau(unit = "N.m") "Torque that drives flange_b forward and flange_a back"
      annotation(Placement(transformation(origin = {0, 40}, extent = {{-20, -20}, {20, 20}}, rotation = 270)));
  equation
    flange_a.tau = tau;
    flange_b.tau = -tau;
    annotation(Icon(graphics = {
      Line(points = {{-8, 0}, {-68, 0}}, color = {45, 55, 72}, thickness = 0.5),
      Polygon(points = {{-88, 0}, {-64, -9}, {-64, 9}}, lineColor = {45, 55, 72}, fillColor = {45, 55, 72},
        fillPattern = FillPattern.Solid),
      Line(points = {{8, 0}, {68, 0}}, color = {45, 55, 72}, thickness = 0.5),
      Polygon(points = {{88, 0}, {64, 9}, {64, -9}}, lineColor = {45, 55, 72}, fillColor = {45, 55, 72},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, -66}, {150, -30}}, textString = "%name", textColor = {45, 55, 72})}));
  end Torque2;

  model ConstantTorque "A constant torque"
    extends Interfaces.PartialTorque;
    parameter SI.Torque tau_constant "Torque that drives the flange";
    SI.AngularVelocity w = der(phi) "Speed";
    SI.Torque tau = -flange.tau "Torque that drives the flange";
  equation
    flange.tau = -tau_constant;
    annotation(Icon(graphics = {
      Line(points = {{-32, -22}, {32, -22}}, color = {52, 64, 140}, thickness = 0.5)}));
  end ConstantTorque;

  model TorqueStep "A torque that jumps once"
    extends Interfaces.PartialTorque;
    parameter SI.Torque stepTorque(start = 1) "Size of the jump";
    parameter SI.Torque offsetTorque(start = 0) "Torque before it";
    parameter SI.Time startTime = 0 "Time of the jump";
    SI.Torque tau = -flange.tau "Torque that drives the flange";
  equation
    -flange.tau = if time < startTime then offsetTorque else offsetTorque + stepTorque;
    annotation(Icon(graphics = {
      Line(points = {{-30, -38}, {0, -38}, {0, -4}, {30, -4}}, color = {52, 64, 140}, thickness = 0.5)}));
  end TorqueStep;

  model LinearSpeedDependentTorque "A torque in proportion to speed"
    extends SpeedDependent;
  equation
    -flange.tau = tau_nominal*(if TorqueDirection then abs(pace) else pace);
    annotation(Icon(graphics = {
      Line(points = {{-28, -40}, {28, -2}}, color = {52, 64, 140}, thickness = 0.5)}));
  end LinearSpeedDependentTorque;

  model QuadraticSpeedDependentTorque "A torque in proportion to the square of speed, as from a fan or from drag"
    extends SpeedDependent;
  equation
    -flange.tau = tau_nominal*pace*(if TorqueDirection then pace else abs(pace));
    annotation(Icon(graphics = {
      Line(points = {{-30, -40}, {14, -40}, {28, 2}}, color = {52, 64, 140}, thickness = 0.5,
        smooth = Smooth.Bezier)}));
  end QuadraticSpeedDependentTorque;

  model ConstantSpeed "A drive that holds one speed, whatever the load"
    extends Interfaces.PartialTorque;
    parameter SI.AngularVelocity w_fixed "The speed";
    SI.AngularVelocity w = der(phi) "Speed";
  equation
    w = w_fixed;
    annotation(Icon(graphics = {
      Text(extent = {{-45, -42}, {45, -6}}, textString = "w=c", textColor = {45, 55, 72})}));
  end ConstantSpeed;

  model Position "A drive that follows an angle signal"
    extends Motion(choice = if exact then StateSelect.default else StateSelect.prefer, w(stateSelect = choice));
    parameter Boolean exact = false "Whether it follows at once, which needs a signal with two derivatives"
      annotation(Evaluate = true);
    parameter SI.Frequency f_crit = 50 "Otherwise, the cut-off of the Bessel filter that smooths the signal";
    RealInput phi_ref(unit = "rad") "Wanted angle"
      annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  protected
    parameter SI.Time lag = 1/(2*Modelica.Constants.pi*f_crit);
  initial equation
    if not exact then
      phi = phi_ref;
    end if;
  equation
    if exact then
      phi = phi_ref;
      w = 0;
      a = 0;
    else
      der(phi) = w;
      der(w) = a;
      0.618*lag^2*a + 1.3617*lag*w + phi = phi_ref;
    end if;
    annotation(Icon(graphics = {
      Text(extent = {{-40, -46}, {40, 2}}, textString = "phi", textColor = {45, 55, 72})}));
  end Position;

  model Speed "A drive that follows a speed signal"
    extends Motion(phi(fixed = true), w(stateSelect = if exact then StateSelect.default else StateSelect.prefer));
    parameter Boolean exact = false "Whether it follows at once, which may need the signal's derivative"
      annotation(Evaluate = true);
    parameter SI.Frequency f_crit = 50 "Otherwise, the cut-off of the lag that smooths the signal";
    RealInput w_ref(unit = "rad/s") "Wanted speed"
      annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  initial equation
    if not exact then
      w = w_ref;
    end if;
  equation
    der(phi) = w;
    if exact then
      w = w_ref;
      a = 0;
    else
      der(w) = a;
      a = 2*Modelica.Constants.pi*f_crit*(w_ref - w);
    end if;
    annotation(Icon(graphics = {
      Text(extent = {{-40, -46}, {40, 2}}, textString = "w", textColor = {45, 55, 72})}));
  end Speed;

  model Accelerate "A drive that follows an acceleration signal"
    extends Motion(phi(fixed = true), w(fixed = true, stateSelect = choice));
    RealInput a_ref(unit = "rad/s2") "Wanted acceleration"
      annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  equation
    der(phi) = w;
    der(w) = a;
    a = a_ref;
    annotation(Icon(graphics = {
      Text(extent = {{-40, -46}, {40, 2}}, textString = "a", textColor = {45, 55, 72})}));
  end Accelerate;

protected
  partial model SpeedDependent "A torque that passes through one point of a curve over speed"
    extends Interfaces.PartialTorque;
    parameter SI.Torque tau_nominal "Torque at the nominal speed, negative for a load";
    parameter SI.AngularVelocity w_nominal(min = Modelica.Constants.eps) "Nominal speed";
    parameter Boolean TorqueDirection = true "Whether the torque keeps its sign when the motion reverses";
    SI.AngularVelocity w = der(phi) "Speed";
    SI.Torque tau = -flange.tau "Torque that drives the flange";
  protected
    Real pace = w/w_nominal;
  end SpeedDependent;

  partial model Motion "A drive that imposes a motion, whatever the load"
    extends Interfaces.PartialElementaryOneFlangeAndSupport2;
    SI.Angle phi(start = 0, stateSelect = choice) = flange.phi - phi_support "Angle against the housing";
    SI.AngularVelocity w(start = 0) "Speed";
    SI.AngularAcceleration a(start = 0) "Acceleration";
  protected
    parameter StateSelect choice = StateSelect.prefer;
    annotation(Icon(graphics = {
      Line(points = {{0, -60}, {0, -100}}, color = {45, 55, 72}),
      Line(points = {{60, 0}, {100, 0}}, color = {45, 55, 72}, thickness = 0.5),
      Ellipse(extent = {{-60, -60}, {60, 60}}, lineColor = {45, 55, 72}, fillColor = {226, 231, 238},
        fillPattern = FillPattern.Solid),
      Line(points = {{-42, -8}, {-28, 52}, {26, 30}}, color = {45, 55, 72}, thickness = 0.5, smooth = Smooth.Bezier),
      Polygon(points = {{44, 22}, {25, 40}, {18, 23}}, lineColor = {45, 55, 72}, fillColor = {45, 55, 72},
        fillPattern = FillPattern.Solid),
      Line(points = {{-100, 0}, {-60, 0}}, color = {52, 64, 140}),
      Text(extent = {{-150, 68}, {150, 104}}, textString = "%name", textColor = {45, 55, 72})}));
  end Motion;
end Sources;
