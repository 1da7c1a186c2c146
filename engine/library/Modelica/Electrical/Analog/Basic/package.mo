within Modelica.Electrical.Analog;
package Basic "Resistors, capacitors, inductors, amplifiers and controlled sources"
  extends Modelica.Icons.Package;

  model Ground "The point of zero potential; every circuit needs one"
    Interfaces.Pin p "The pin at zero volts" annotation(Placement(transformation(extent = {{-10, 90}, {10, 110}})));
  equation
    p.v = 0;
    annotation(Icon(graphics = {
      Line(points = {{0, 100}, {0, 40}}, color = {24, 100, 200}),
      Line(points = {{-50, 40}, {50, 40}}, color = {24, 100, 200}, thickness = 0.5),
      Line(points = {{-32, 20}, {32, 20}}, color = {24, 100, 200}, thickness = 0.5),
      Line(points = {{-14, 0}, {14, 0}}, color = {24, 100, 200}, thickness = 0.5)}));
  end Ground;

  model Resistor "A resistor whose value may depend on its temperature"
    extends Interfaces.OnePort;
    extends Interfaces.ConditionalHeatPort(T = T_ref);
    parameter SI.Resistance R(start = 1) "Nominal resistance";
    parameter SI.Temperature T_ref = 300.15 "Temperature at which the nominal value holds";
    parameter SI.LinearTemperatureCoefficient alpha = 0 "Relative rise of resistance per kelvin";
    SI.Resistance R_actual = R*(1 + alpha*(T_heatPort - T_ref)) "Resistance at the present temperature";
  equation
    assert(alpha*(T_heatPort - T_ref) > -1, "at this temperature the linear law gives no positive resistance");
    v = R_actual*i;
    LossPower = v*i;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {100, 0}}, color = {24, 100, 200}),
      Rectangle(extent = {{-60, -24}, {60, 24}}, lineColor = {24, 100, 200}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 34}, {150, 70}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -62}, {150, -34}}, textString = "R=%R", textColor = {96, 108, 126})}));
  end Resistor;

  model Conductor "A resistor given by its conductance"
    extends Interfaces.OnePort;
    extends Interfaces.ConditionalHeatPort(T = T_ref);
    parameter SI.Conductance G(start = 1) "Nominal conductance";
    parameter SI.Temperature T_ref = 300.15 "Temperature at which the nominal value holds";
    parameter SI.LinearTemperatureCoefficient alpha = 0 "Relative rise of resistance per kelvin";
    SI.Conductance G_actual = G/(1 + alpha*(T_heatPort - T_ref)) "Conductance at the present temperature";
  equation
    assert(alpha*(T_heatPort - T_ref) > -1, "at this temperature the linear law gives no positive resistance");
    i = G_actual*v;
    LossPower = v*i;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {100, 0}}, color = {24, 100, 200}),
      Rectangle(extent = {{-60, -24}, {60, 24}}, lineColor = {24, 100, 200}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 34}, {150, 70}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -62}, {150, -34}}, textString = "G=%G", textColor = {96, 108, 126})}));
  end Conductor;

  model VariableResistor "A resistor whose value is a signal"
    extends Interfaces.OnePort;
    extends Interfaces.ConditionalHeatPort(T = T_ref);
    RealInput R(unit = "Ohm") "Nominal resistance"
      annotation(Placement(transformation(origin = {0, 120}, extent = {{-20, -20}, {20, 20}}, rotation = 270)));
    parameter SI.Temperature T_ref = 300.15 "Temperature at which the nominal value holds";
    parameter SI.LinearTemperatureCoefficient alpha = 0 "Relative rise of resistance per kelvin";
    SI.Resistance R_actual = R*(1 + alpha*(T_heatPort - T_ref)) "Resistance at the present temperature";
  equation
    assert(alpha*(T_heatPort - T_ref) > -1, "at this temperature the linear law gives no positive resistance");
    v = R_actual*i;
    LossPower = v*i;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {100, 0}}, color = {24, 100, 200}),
      Rectangle(extent = {{-60, -24}, {60, 24}}, lineColor = {24, 100, 200}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid),
      Line(points = {{0, 100}, {0, 46}}, color = {52, 64, 140}),
      Polygon(points = {{0, 26}, {9, 50}, {-9, 50}}, lineColor = {52, 64, 140}, fillColor = {52, 64, 140},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, -76}, {150, -40}}, textString = "%name", textColor = {45, 55, 72})}));
  end VariableResistor;

  model Capacitor "A linear capacitor"
    extends Interfaces.OnePort(v(start = 0));
    parameter SI.Capacitance C(start = 1) "Capacitance";
  equation
    C*der(v) = i;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {-12, 0}}, color = {24, 100, 200}),
      Line(points = {{12, 0}, {100, 0}}, color = {24, 100, 200}),
      Rectangle(extent = {{-16, -40}, {-10, 40}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
        fillPattern = FillPattern.Solid),
      Rectangle(extent = {{10, -40}, {16, 40}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 48}, {150, 84}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -76}, {150, -48}}, textString = "C=%C", textColor = {96, 108, 126})}));
  end Capacitor;

  model Inductor "A linear inductor"
    extends Interfaces.OnePort(i(start = 0));
    parameter SI.Inductance L(start = 1) "Inductance";
  equation
    L*der(i) = v;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {-60, 0}}, color = {24, 100, 200}),
      Line(points = {{60, 0}, {100, 0}}, color = {24, 100, 200}),
      Line(points = {{-60, 0}, {-56, 17}, {-45, 24}, {-34, 17}, {-30, 0}, {-26, 17}, {-15, 24}, {-4, 17}, {0, 0},
        {4, 17}, {15, 24}, {26, 17}, {30, 0}, {34, 17}, {45, 24}, {56, 17}, {60, 0}}, color = {24, 100, 200},
        thickness = 0.5),
      Text(extent = {{-150, 34}, {150, 70}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -48}, {150, -20}}, textString = "L=%L", textColor = {96, 108, 126})}));
  end Inductor;

  model Transformer "Two coupled inductors"
    extends Interfaces.TwoPort(i1(start = 0), i2(start = 0));
    parameter SI.Inductance L1(start = 1) "Left inductance";
    parameter SI.Inductance L2(start = 1) "Right inductance";
    parameter SI.Inductance M(start = 1) "Mutual inductance";
  equation
    {v1, v2} = [L1, M; M, L2]*{der(i1), der(i2)};
    annotation(Icon(graphics = {
      Line(points = {{-100, 100}, {-45, 100}, {-45, 60}}, color = {24, 100, 200}),
      Line(points = {{-100, -100}, {-45, -100}, {-45, -60}}, color = {24, 100, 200}),
      Line(points = {{100, 100}, {45, 100}, {45, 60}}, color = {24, 100, 200}),
      Line(points = {{100, -100}, {45, -100}, {45, -60}}, color = {24, 100, 200}),
      Text(extent = {{-150, 112}, {150, 148}}, textString = "%name", textColor = {45, 55, 72}),
      Line(points = {{-45, -60}, {-28, -56}, {-21, -45}, {-28, -34}, {-45, -30}, {-28, -26}, {-21, -15}, {-28, -4},
        {-45, 0}, {-28, 4}, {-21, 15}, {-28, 26}, {-45, 30}, {-28, 34}, {-21, 45}, {-28, 56}, {-45, 60}},
        color = {24, 100, 200}, thickness = 0.5),
      Line(points = {{45, -60}, {28, -56}, {21, -45}, {28, -34}, {45, -30}, {28, -26}, {21, -15}, {28, -4}, {45, 0},
        {28, 4}, {21, 15}, {28, 26}, {45, 30}, {28, 34}, {21, 45}, {28, 56}, {45, 60}}, color = {24, 100, 200},
        thickness = 0.5),
      Ellipse(extent = {{-68, 62}, {-56, 74}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{56, 62}, {68, 74}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
        fillPattern = FillPattern.Solid)}));
  end Transformer;

  model Gyrator "Turns the voltage of each side into the current of the other"
    extends Interfaces.TwoPort;
    parameter SI.Conductance G1(start = 1) "Current out on the right per left voltage";
    parameter SI.Conductance G2(start = 1) "Left current per right voltage";
  equation
    {i1, i2} = {G2*v2, -G1*v1};
    annotation(Icon(graphics = {
      Line(points = {{-100, 100}, {-45, 100}, {-45, 60}}, color = {24, 100, 200}),
      Line(points = {{-100, -100}, {-45, -100}, {-45, -60}}, color = {24, 100, 200}),
      Line(points = {{100, 100}, {45, 100}, {45, 60}}, color = {24, 100, 200}),
      Line(points = {{100, -100}, {45, -100}, {45, -60}}, color = {24, 100, 200}),
      Text(extent = {{-150, 112}, {150, 148}}, textString = "%name", textColor = {45, 55, 72}),
      Line(points = {{-45, 60}, {-45, -60}}, color = {24, 100, 200}),
      Line(points = {{45, 60}, {45, -60}}, color = {24, 100, 200}),
      Line(points = {{-45, 32}, {-12, 32}, {-12, -32}, {-45, -32}}, color = {24, 100, 200}, thickness = 0.5,
        smooth = Smooth.Bezier),
      Line(points = {{45, 32}, {12, 32}, {12, -32}, {45, -32}}, color = {24, 100, 200}, thickness = 0.5,
        smooth = Smooth.Bezier),
      Line(points = {{-28, 62}, {8, 62}}, color = {24, 100, 200}),
      Polygon(points = {{28, 62}, {4, 71}, {4, 53}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
        fillPattern = FillPattern.Solid)}));
  end Gyrator;

  model RotationalEMF "An ideal DC motor or generator: current makes torque, and speed makes voltage"
    parameter SI.ElectricalTorqueConstant k(start = 1) "Torque per current, and voltage per speed";
    parameter Boolean useSupport = false "Whether the housing has a flange" annotation(Evaluate = true);
    Interfaces.PositivePin p "Positive pin" annotation(Placement(transformation(extent = {{-10, 90}, {10, 110}})));
    Interfaces.NegativePin n "Negative pin" annotation(Placement(transformation(extent = {{-10, -110}, {10, -90}})));
    Modelica.Mechanics.Rotational.Interfaces.Flange_b flange "The moving part"
      annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
    Modelica.Mechanics.Rotational.Interfaces.Support support(phi = housing, tau = tauElectrical) if useSupport
      "The housing" annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
    SI.Voltage v = p.v - n.v "Induced voltage";
    SI.Current i = p.i "Current from p to n";
    SI.Angle phi = flange.phi - housing "Angle against the housing";
    SI.AngularVelocity w = der(phi) "Speed";
    SI.Torque tauElectrical = k*i "Torque that drives the flange";
    SI.Torque tau = flange.tau "Torque of the load";
  protected
    SI.Angle housing;
  equation
    n.i = -i;
    v = k*w;
    tau = -tauElectrical;
    if not useSupport then
      housing = 0;
    end if;
    annotation(Icon(graphics = {
      Line(points = {{0, 100}, {0, -100}}, color = {24, 100, 200}),
      Line(visible = useSupport, points = {{-100, 0}, {-45, 0}}, color = {45, 55, 72}),
      Rectangle(extent = {{40, -8}, {100, 8}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{-48, -48}, {48, 48}}, lineColor = {24, 100, 200}, fillColor = {224, 237, 253},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-34, -28}, {34, 28}}, textString = "M", textColor = {24, 100, 200}),
      Text(extent = {{14, 52}, {200, 88}}, textString = "%name", textColor = {45, 55, 72},
        horizontalAlignment = TextAlignment.Left)}));
  end RotationalEMF;

  model TranslationalEMF "An ideal voice coil or linear motor: current makes force, and speed makes voltage"
    parameter SI.ElectricalForceConstant k(start = 1) "Force per current, and voltage per speed";
    parameter Boolean useSupport = false "Whether the housing has a flange" annotation(Evaluate = true);
    Interfaces.PositivePin p "Positive pin" annotation(Placement(transformation(extent = {{-10, 90}, {10, 110}})));
    Interfaces.NegativePin n "Negative pin" annotation(Placement(transformation(extent = {{-10, -110}, {10, -90}})));
    Modelica.Mechanics.Translational.Interfaces.Flange_b flange "The moving part"
      annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
    Modelica.Mechanics.Translational.Interfaces.Support support(s = housing, f = fElectrical) if useSupport
      "The housing" annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
    SI.Voltage v = p.v - n.v "Induced voltage";
    SI.Current i = p.i "Current from p to n";
    SI.Position s = flange.s - housing "Position against the housing";
    SI.Velocity vel = der(s) "Speed";
    SI.Force fElectrical = k*i "Force that drives the flange";
    SI.Force f = flange.f "Force of the load";
  protected
    SI.Position housing;
  equation
    n.i = -i;
    v = k*vel;
    f = -fElectrical;
    if not useSupport then
      housing = 0;
    end if;
    annotation(Icon(graphics = {
      Line(points = {{0, 100}, {0, -100}}, color = {24, 100, 200}),
      Line(visible = useSupport, points = {{-100, 0}, {-45, 0}}, color = {45, 55, 72}),
      Rectangle(extent = {{40, -8}, {100, 8}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
        fillPattern = FillPattern.Solid),
      Rectangle(extent = {{-48, -48}, {48, 48}}, lineColor = {24, 100, 200}, fillColor = {224, 237, 253},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-34, -28}, {34, 28}}, textString = "M", textColor = {24, 100, 200}),
      Text(extent = {{14, 52}, {200, 88}}, textString = "%name", textColor = {45, 55, 72},
        horizontalAlignment = TextAlignment.Left)}));
  end TranslationalEMF;

  model VCV "A voltage source controlled by a voltage"
    extends Interfaces.TwoPort;
    parameter Real gain(start = 1) "Output on the right per input on the left";
  equation
    i1 = 0;
    v2 = gain*v1;
    annotation(Icon(graphics = {
      Line(points = {{-100, 100}, {-45, 100}, {-45, 60}}, color = {24, 100, 200}),
      Line(points = {{-100, -100}, {-45, -100}, {-45, -60}}, color = {24, 100, 200}),
      Line(points = {{100, 100}, {45, 100}, {45, 60}}, color = {24, 100, 200}),
      Line(points = {{100, -100}, {45, -100}, {45, -60}}, color = {24, 100, 200}),
      Text(extent = {{-150, 112}, {150, 148}}, textString = "%name", textColor = {45, 55, 72}),
      Line(points = {{45, 60}, {45, -60}}, color = {24, 100, 200}),
      Polygon(points = {{45, 45}, {80, 0}, {45, -45}, {10, 0}}, lineColor = {24, 100, 200}, fillColor = {224, 237, 253},
        fillPattern = FillPattern.Solid),
      Line(points = {{45, 45}, {45, -45}}, color = {24, 100, 200}),
      Ellipse(extent = {{-52, 46}, {-38, 60}}, lineColor = {24, 100, 200}),
      Ellipse(extent = {{-52, -60}, {-38, -46}}, lineColor = {24, 100, 200})}));
  end VCV;

  model VCC "A current source controlled by a voltage"
    extends Interfaces.TwoPort;
    parameter SI.Conductance transConductance(start = 1) "Output on the right per input on the left";
  equation
    i1 = 0;
    i2 = transConductance*v1;
    annotation(Icon(graphics = {
      Line(points = {{-100, 100}, {-45, 100}, {-45, 60}}, color = {24, 100, 200}),
      Line(points = {{-100, -100}, {-45, -100}, {-45, -60}}, color = {24, 100, 200}),
      Line(points = {{100, 100}, {45, 100}, {45, 60}}, color = {24, 100, 200}),
      Line(points = {{100, -100}, {45, -100}, {45, -60}}, color = {24, 100, 200}),
      Text(extent = {{-150, 112}, {150, 148}}, textString = "%name", textColor = {45, 55, 72}),
      Line(points = {{45, 60}, {45, -60}}, color = {24, 100, 200}),
      Polygon(points = {{45, 45}, {80, 0}, {45, -45}, {10, 0}}, lineColor = {24, 100, 200}, fillColor = {224, 237, 253},
        fillPattern = FillPattern.Solid),
      Line(points = {{45, 28}, {45, -8}}, color = {24, 100, 200}),
      Polygon(points = {{45, -28}, {54, -4}, {36, -4}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{-52, 46}, {-38, 60}}, lineColor = {24, 100, 200}),
      Ellipse(extent = {{-52, -60}, {-38, -46}}, lineColor = {24, 100, 200})}));
  end VCC;

  model CCV "A voltage source controlled by a current"
    extends Interfaces.TwoPort;
    parameter SI.Resistance transResistance(start = 1) "Output on the right per input on the left";
  equation
    v1 = 0;
    v2 = transResistance*i1;
    annotation(Icon(graphics = {
      Line(points = {{-100, 100}, {-45, 100}, {-45, 60}}, color = {24, 100, 200}),
      Line(points = {{-100, -100}, {-45, -100}, {-45, -60}}, color = {24, 100, 200}),
      Line(points = {{100, 100}, {45, 100}, {45, 60}}, color = {24, 100, 200}),
      Line(points = {{100, -100}, {45, -100}, {45, -60}}, color = {24, 100, 200}),
      Text(extent = {{-150, 112}, {150, 148}}, textString = "%name", textColor = {45, 55, 72}),
      Line(points = {{45, 60}, {45, -60}}, color = {24, 100, 200}),
      Polygon(points = {{45, 45}, {80, 0}, {45, -45}, {10, 0}}, lineColor = {24, 100, 200}, fillColor = {224, 237, 253},
        fillPattern = FillPattern.Solid),
      Line(points = {{45, 45}, {45, -45}}, color = {24, 100, 200}),
      Line(points = {{-45, 60}, {-45, -60}}, color = {24, 100, 200}),
      Line(points = {{-45, 30}, {-45, 6}}, color = {24, 100, 200}),
      Polygon(points = {{-45, -14}, {-36, 10}, {-54, 10}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
        fillPattern = FillPattern.Solid)}));
  end CCV;

  model CCC "A current source controlled by a current"
    extends Interfaces.TwoPort;
    parameter Real gain(start = 1) "Output on the right per input on the left";
  equation
    v1 = 0;
    i2 = gain*i1;
    annotation(Icon(graphics = {
      Line(points = {{-100, 100}, {-45, 100}, {-45, 60}}, color = {24, 100, 200}),
      Line(points = {{-100, -100}, {-45, -100}, {-45, -60}}, color = {24, 100, 200}),
      Line(points = {{100, 100}, {45, 100}, {45, 60}}, color = {24, 100, 200}),
      Line(points = {{100, -100}, {45, -100}, {45, -60}}, color = {24, 100, 200}),
      Text(extent = {{-150, 112}, {150, 148}}, textString = "%name", textColor = {45, 55, 72}),
      Line(points = {{45, 60}, {45, -60}}, color = {24, 100, 200}),
      Polygon(points = {{45, 45}, {80, 0}, {45, -45}, {10, 0}}, lineColor = {24, 100, 200}, fillColor = {224, 237, 253},
        fillPattern = FillPattern.Solid),
      Line(points = {{45, 28}, {45, -8}}, color = {24, 100, 200}),
      Polygon(points = {{45, -28}, {54, -4}, {36, -4}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
        fillPattern = FillPattern.Solid),
      Line(points = {{-45, 60}, {-45, -60}}, color = {24, 100, 200}),
      Line(points = {{-45, 30}, {-45, 6}}, color = {24, 100, 200}),
      Polygon(points = {{-45, -14}, {-36, 10}, {-54, 10}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
        fillPattern = FillPattern.Solid)}));
  end CCC;
end Basic;
