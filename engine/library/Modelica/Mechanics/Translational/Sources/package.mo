within Modelica.Mechanics.Translational;
package Sources "Prescribed forces and motions"
  extends Modelica.Icons.SourcesPackage;

  model Force "A force given by a signal"
    extends Interfaces.PartialElementaryOneFlangeAndSupport2;
    RealInput f(unit = "N") "Force that drives the flange"
      annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  equation
    flange.f = -f;
    annotation(Icon(graphics = {
      Line(points = {{0, -60}, {0, -100}}, color = {26, 134, 96}),
      Line(points = {{60, 0}, {100, 0}}, color = {26, 134, 96}, thickness = 0.5),
      Rectangle(extent = {{-60, -60}, {60, 60}}, lineColor = {26, 134, 96}, fillColor = {216, 241, 230},
        fillPattern = FillPattern.Solid, radius = 14),
      Line(points = {{-40, 28}, {24, 28}}, color = {26, 134, 96}, thickness = 0.5),
      Polygon(points = {{44, 28}, {20, 37}, {20, 19}}, lineColor = {26, 134, 96}, fillColor = {26, 134, 96},
        fillPattern = FillPattern.Solid),
      Line(points = {{-100, 0}, {-60, 0}}, color = {52, 64, 140}),
      Text(extent = {{-40, -46}, {40, 2}}, textString = "f", textColor = {26, 134, 96}),
      Text(extent = {{-150, 68}, {150, 104}}, textString = "%name", textColor = {45, 55, 72})}));
  end Force;

  model Force2 "A force between two flanges, given by a signal"
    extends Interfaces.PartialTwoFlanges;
    RealInput f(unit = "N") "Force that drives flange_b forward and flange_a back"
      annotation(Placement(transformation(origin = {0, 40}, extent = {{-20, -20}, {20, 20}}, rotation = 270)));
  equation
    flange_a.f = f;
    flange_b.f = -f;
    annotation(Icon(graphics = {
      Line(points = {{-8, 0}, {-68, 0}}, color = {26, 134, 96}, thickness = 0.5),
      Polygon(points = {{-88, 0}, {-64, -9}, {-64, 9}}, lineColor = {26, 134, 96}, fillColor = {26, 134, 96},
        fillPattern = FillPattern.Solid),
      Line(points = {{8, 0}, {68, 0}}, color = {26, 134, 96}, thickness = 0.5),
      Polygon(points = {{88, 0}, {64, 9}, {64, -9}}, lineColor = {26, 134, 96}, fillColor = {26, 134, 96},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, -66}, {150, -30}}, textString = "%name", textColor = {45, 55, 72})}));
  end Force2;

  model ConstantForce "A constant force"
    extends Interfaces.PartialForce;
    parameter SI.Force f_constant "Force that drives the flange";
  equation
    flange.f = -f_constant;
    annotation(Icon(graphics = {
      Line(points = {{-32, -22}, {32, -22}}, color = {52, 64, 140}, thickness = 0.5)}));
  end ConstantForce;

  model ForceStep "A force that jumps once"
    extends Interfaces.PartialForce;
    parameter SI.Force stepForce(start = 1) "Size of the jump";
    parameter SI.Force offsetForce(start = 0) "Force before it";
    parameter SI.Time startTime = 0 "Time of the jump";
  equation
    -flange.f = if time < startTime then offsetForce else offsetForce + stepForce;
    annotation(Icon(graphics = {
      Line(points = {{-30, -38}, {0, -38}, {0, -4}, {30, -4}}, color = {52, 64, 140}, thickness = 0.5)}));
  end ForceStep;

  model LinearSpeedDependentForce "A force in proportion to speed"
    extends SpeedDependent;
  equation
    -flange.f = f_nominal*(if ForceDirection then abs(pace) else pace);
    annotation(Icon(graphics = {
      Line(points = {{-28, -40}, {28, -2}}, color = {52, 64, 140}, thickness = 0.5)}));
  end LinearSpeedDependentForce;

  model QuadraticSpeedDependentForce "A force in proportion to the square of speed, as from a fan or from drag"
    extends SpeedDependent;
  equation
    -flange.f = f_nominal*pace*(if ForceDirection then pace else abs(pace));
    annotation(Icon(graphics = {
      Line(points = {{-30, -40}, {14, -40}, {28, 2}}, color = {52, 64, 140}, thickness = 0.5,
        smooth = Smooth.Bezier)}));
  end QuadraticSpeedDependentForce;

  model ConstantSpeed "A drive that holds one speed, whatever the load"
    extends Interfaces.PartialForce;
    parameter SI.Velocity v_fixed "The speed";
    SI.Velocity v = der(s) "Speed";
  equation
    v = v_fixed;
    annotation(Icon(graphics = {
      Text(extent = {{-45, -42}, {45, -6}}, textString = "v=c", textColor = {26, 134, 96})}));
  end ConstantSpeed;

  model Position "A drive that follows a position signal"
    extends Motion(choice = if exact then StateSelect.default else StateSelect.prefer, v(stateSelect = choice));
    parameter Boolean exact = false "Whether it follows at once, which needs a signal with two derivatives"
      annotation(Evaluate = true);
    parameter SI.Frequency f_crit = 50 "Otherwise, the cut-off of the Bessel filter that smooths the signal";
    RealInput s_ref(unit = "m") "Wanted position"
      annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  protected
    parameter SI.Time lag = 1/(2*Modelica.Constants.pi*f_crit);
  initial equation
    if not exact then
      s = s_ref;
    end if;
  equation
    if exact then
      s = s_ref;
      v = 0;
      a = 0;
    else
      der(s) = v;
      der(v) = a;
      0.618*lag^2*a + 1.3617*lag*v + s = s_ref;
    end if;
    annotation(Icon(graphics = {
      Text(extent = {{-40, -46}, {40, 2}}, textString = "s", textColor = {26, 134, 96})}));
  end Position;

  model Speed "A drive that follows a speed signal"
    extends Motion(s(fixed = true), v(stateSelect = if exact then StateSelect.default else StateSelect.prefer));
    parameter Boolean exact = false "Whether it follows at once, which may need the signal's derivative"
      annotation(Evaluate = true);
    parameter SI.Frequency f_crit = 50 "Otherwise, the cut-off of the lag that smooths the signal";
    RealInput v_ref(unit = "m/s") "Wanted speed"
      annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  initial equation
    if not exact then
      v = v_ref;
    end if;
  equation
    der(s) = v;
    if exact then
      v = v_ref;
      a = 0;
    else
      der(v) = a;
      a = 2*Modelica.Constants.pi*f_crit*(v_ref - v);
    end if;
    annotation(Icon(graphics = {
      Text(extent = {{-40, -46}, {40, 2}}, textString = "v", textColor = {26, 134, 96})}));
  end Speed;

  model Accelerate "A drive that follows an acceleration signal"
    extends Motion(s(fixed = true), v(fixed = true, stateSelect = choice));
    RealInput a_ref(unit = "m/s2") "Wanted acceleration"
      annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  equation
    der(s) = v;
    der(v) = a;
    a = a_ref;
    annotation(Icon(graphics = {
      Text(extent = {{-40, -46}, {40, 2}}, textString = "a", textColor = {26, 134, 96})}));
  end Accelerate;

protected
  partial model SpeedDependent "A force that passes through one point of a curve over speed"
    extends Interfaces.PartialForce;
    parameter SI.Force f_nominal "Force at the nominal speed, negative for a load";
    parameter SI.Velocity v_nominal(min = Modelica.Constants.eps) "Nominal speed";
    parameter Boolean ForceDirection = true "Whether the force keeps its sign when the motion reverses";
    SI.Velocity v = der(s) "Speed";
  protected
    Real pace = v/v_nominal;
  end SpeedDependent;

  partial model Motion "A drive that imposes a motion, whatever the load"
    extends Interfaces.PartialElementaryOneFlangeAndSupport2(s(start = 0, stateSelect = choice));
    SI.Velocity v(start = 0) "Speed";
    SI.Acceleration a(start = 0) "Acceleration";
  protected
    parameter StateSelect choice = StateSelect.prefer;
    annotation(Icon(graphics = {
      Line(points = {{0, -60}, {0, -100}}, color = {26, 134, 96}),
      Line(points = {{60, 0}, {100, 0}}, color = {26, 134, 96}, thickness = 0.5),
      Rectangle(extent = {{-60, -60}, {60, 60}}, lineColor = {26, 134, 96}, fillColor = {216, 241, 230},
        fillPattern = FillPattern.Solid, radius = 14),
      Line(points = {{-40, 28}, {24, 28}}, color = {26, 134, 96}, thickness = 0.5),
      Polygon(points = {{44, 28}, {20, 37}, {20, 19}}, lineColor = {26, 134, 96}, fillColor = {26, 134, 96},
        fillPattern = FillPattern.Solid),
      Line(points = {{-100, 0}, {-60, 0}}, color = {52, 64, 140}),
      Text(extent = {{-150, 68}, {150, 104}}, textString = "%name", textColor = {45, 55, 72})}));
  end Motion;
end Sources;
