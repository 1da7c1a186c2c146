within Modelica.Electrical.Analog;
package Ideal "Switches, ideal diodes and ideal amplifiers"
  extends Modelica.Icons.Package;

  model IdealDiode "A diode that either conducts or blocks"
    extends Interfaces.IdealSemiconductor;
  equation
    off = s < 0;
    annotation(Icon(graphics = {
      Text(extent = {{-150, 46}, {150, 82}}, textString = "%name", textColor = {45, 55, 72})}));
  end IdealDiode;

  model IdealThyristor "A diode that conducts only once it has been fired"
    extends Interfaces.IdealSemiconductor;
    BooleanInput fire "Lets it begin to conduct"
      annotation(Placement(transformation(origin = {100, 120}, extent = {{-20, -20}, {20, 20}}, rotation = 270)));
  equation
    off = s < 0 or not (fire or not pre(off));
    annotation(Icon(graphics = {
      Line(points = {{32, 14}, {100, 70}, {100, 100}}, color = {186, 60, 160}),
      Text(extent = {{-150, -82}, {150, -46}}, textString = "%name", textColor = {45, 55, 72})}));
  end IdealThyristor;

  model IdealOpeningSwitch "A switch that a signal opens"
    extends Interfaces.IdealSwitch;
    BooleanInput control "True to open"
      annotation(Placement(transformation(origin = {0, 120}, extent = {{-20, -20}, {20, 20}}, rotation = 270)));
  equation
    off = control;
    annotation(Icon(graphics = {
      Line(points = DynamicSelect({{-40, 0}, {46, 12}},
        if off then {{-40, 0}, {34, 42}} else {{-40, 0}, {40, 4}}), color = {24, 100, 200}, thickness = 0.5),
      Line(points = DynamicSelect({{0, 100}, {0, 8}},
        {{0, 100}, {0, if off then 24 else 2}}), color = {186, 60, 160}, pattern = LinePattern.Dash)}));
  end IdealOpeningSwitch;

  model IdealClosingSwitch "A switch that a signal closes"
    extends Interfaces.IdealSwitch;
    BooleanInput control "True to close"
      annotation(Placement(transformation(origin = {0, 120}, extent = {{-20, -20}, {20, 20}}, rotation = 270)));
  equation
    off = not control;
    annotation(Icon(graphics = {
      Line(points = DynamicSelect({{-40, 0}, {34, 42}},
        if off then {{-40, 0}, {34, 42}} else {{-40, 0}, {40, 4}}), color = {24, 100, 200}, thickness = 0.5),
      Line(points = DynamicSelect({{0, 100}, {0, 24}},
        {{0, 100}, {0, if off then 24 else 2}}), color = {186, 60, 160}, pattern = LinePattern.Dash)}));
  end IdealClosingSwitch;

  model IdealTwoWaySwitch "A change-over switch"
    extends Interfaces.Switching;
    Interfaces.PositivePin p "Common pin" annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
    Interfaces.NegativePin n1 "Joined to p while control is false"
      annotation(Placement(transformation(extent = {{90, 30}, {110, 50}})));
    Interfaces.NegativePin n2 "Joined to p while control is true"
      annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
    BooleanInput control "The choice"
      annotation(Placement(transformation(origin = {0, 120}, extent = {{-20, -20}, {20, 20}}, rotation = 270)));
  protected
    IdealOpeningSwitch first(Ron = Ron, Goff = Goff, control = control);
    IdealClosingSwitch second(Ron = Ron, Goff = Goff, control = control);
  equation
    connect(p, first.p);
    connect(p, second.p);
    connect(first.n, n1);
    connect(second.n, n2);
    LossPower = first.LossPower + second.LossPower;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {-40, 0}}, color = {24, 100, 200}),
      Line(points = DynamicSelect({{-40, 0}, {40, 40}},
        {{-40, 0}, {40, if control then 4 else 40}}), color = {24, 100, 200}, thickness = 0.5),
      Line(points = {{40, 40}, {100, 40}}, color = {24, 100, 200}),
      Line(points = {{40, 0}, {100, 0}}, color = {24, 100, 200}),
      Ellipse(extent = {{-46, -6}, {-34, 6}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{34, -6}, {46, 6}}, lineColor = {24, 100, 200}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid),
      Line(points = DynamicSelect({{0, 100}, {0, 22}},
        {{0, 100}, {0, if control then 2 else 22}}), color = {186, 60, 160}, pattern = LinePattern.Dash),
      Text(extent = {{-150, -76}, {150, -40}}, textString = "%name", textColor = {45, 55, 72})}));
  end IdealTwoWaySwitch;

  model IdealOpAmp "An amplifier of infinite gain, whose output current returns through a fourth pin"
    Interfaces.PositivePin p1 "Non-inverting input"
      annotation(Placement(transformation(extent = {{-110, -70}, {-90, -50}})));
    Interfaces.NegativePin n1 "Inverting input" annotation(Placement(transformation(extent = {{-110, 50}, {-90, 70}})));
    Interfaces.PositivePin p2 "Output" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
    Interfaces.NegativePin n2 "Return of the output"
      annotation(Placement(transformation(extent = {{-10, -110}, {10, -90}})));
    SI.Voltage v1 = p1.v - n1.v "Input voltage";
    SI.Voltage v2 = p2.v - n2.v "Output voltage";
    SI.Current i1 = p1.i "Input current";
    SI.Current i2 = p2.i "Current into the output";
  equation
    v1 = 0;
    p1.i = 0;
    n1.i = 0;
    n2.i = -i2;
    annotation(Icon(graphics = {
      Line(points = {{0, -100}, {0, -45}}, color = {24, 100, 200}),
      Line(points = {{-100, 60}, {-70, 60}}, color = {24, 100, 200}),
      Line(points = {{-100, -60}, {-70, -60}}, color = {24, 100, 200}),
      Line(points = {{70, 0}, {100, 0}}, color = {24, 100, 200}),
      Polygon(points = {{-70, 90}, {76, 0}, {-70, -90}}, lineColor = {24, 100, 200}, fillColor = {224, 237, 253},
        fillPattern = FillPattern.Solid),
      Line(points = {{-58, 44}, {-32, 44}}, color = {24, 100, 200}, thickness = 0.5),
      Line(points = {{-58, -44}, {-32, -44}}, color = {24, 100, 200}, thickness = 0.5),
      Line(points = {{-45, -57}, {-45, -31}}, color = {24, 100, 200}, thickness = 0.5),
      Text(extent = {{0, 56}, {170, 92}}, textString = "%name", textColor = {45, 55, 72},
        horizontalAlignment = TextAlignment.Left)}));
  end IdealOpAmp;

  model IdealOpAmp3Pin "An amplifier of infinite gain: its output does whatever makes the inputs equal"
    extends Interfaces.Amplifier;
  equation
    in_n.v = in_p.v;
  end IdealOpAmp3Pin;

  model IdealOpAmpLimited "An amplifier of infinite gain whose output stays between two rails"
    extends Interfaces.Amplifier;
    Interfaces.PositivePin VMax "Upper rail" annotation(Placement(transformation(extent = {{-10, 90}, {10, 110}})));
    Interfaces.NegativePin VMin "Lower rail" annotation(Placement(transformation(extent = {{-10, -110}, {10, -90}})));
    SI.Voltage vin = in_p.v - in_n.v "Input voltage";
  protected
    SI.Voltage s "The output that would be needed; what the rails cut off appears at the input";
  equation
    VMax.i = 0;
    VMin.i = 0;
    out.v = smooth(0, if s > VMax.v then VMax.v elseif s < VMin.v then VMin.v else s);
    vin = s - out.v;
    annotation(Icon(graphics = {
      Line(points = {{0, 100}, {0, 47}}, color = {24, 100, 200}),
      Line(points = {{0, -100}, {0, -47}}, color = {24, 100, 200}),
      Line(points = {{-22, -18}, {-6, -18}, {6, 18}, {22, 18}}, color = {24, 100, 200})}));
  end IdealOpAmpLimited;

  model IdealizedOpAmpLimited "An amplifier of high gain that saturates at its supply"
    extends Interfaces.Amplifier;
    parameter Real V0 = 15000.0 "Open-loop gain";
    parameter Boolean useSupply = false "Whether the supply has pins" annotation(Evaluate = true);
    parameter SI.Voltage Vps = 15 "Highest output otherwise";
    parameter SI.Voltage Vns = -15 "Lowest output otherwise";
    parameter Boolean strict = true "Whether the solver passes the limits without an event"
      annotation(Evaluate = true);
    parameter Modelica.Blocks.Types.LimiterHomotopy homotopyType = Modelica.Blocks.Types.LimiterHomotopy.NoHomotopy
      "What stands in for the limits at first" annotation(Evaluate = true);
    Interfaces.PositivePin s_p(v = vps, i = i_s) if useSupply "Upper supply"
      annotation(Placement(transformation(extent = {{-10, 90}, {10, 110}})));
    Interfaces.NegativePin s_n(v = vns, i = -i_s) if useSupply "Lower supply"
      annotation(Placement(transformation(extent = {{-10, -110}, {10, -90}})));
    SI.Voltage vps "Highest output";
    SI.Voltage vns "Lowest output";
    SI.Voltage v_in = in_p.v - in_n.v "Input voltage";
    SI.Voltage v_out = out.v "Output voltage";
    SI.Current i_s = -v_out*out.i/(vps - vns) "Supply current that covers the output's power";
  protected
    SI.Voltage limited = if strict then max(vns, min(vps, V0*v_in))
      else smooth(0, if V0*v_in > vps then vps elseif V0*v_in < vns then vns else V0*v_in);
  equation
    if not useSupply then
      vps = Vps;
      vns = Vns;
    end if;
    if homotopyType == Modelica.Blocks.Types.LimiterHomotopy.NoHomotopy then
      v_out = limited;
    else
      v_out = homotopy(limited, if homotopyType == Modelica.Blocks.Types.LimiterHomotopy.UpperLimit then vps
        elseif homotopyType == Modelica.Blocks.Types.LimiterHomotopy.LowerLimit then vns else V0*v_in);
    end if;
    annotation(Icon(graphics = {
      Line(points = {{-22, -18}, {-6, -18}, {6, 18}, {22, 18}}, color = {24, 100, 200})}));
  end IdealizedOpAmpLimited;

  model IdealTransformer "A transformer without leakage or losses"
    extends Interfaces.TwoPort;
    parameter Real n(start = 1) "Left turns over right turns";
    parameter Boolean considerMagnetization = false "Whether the core draws a current" annotation(Evaluate = true);
    parameter SI.Inductance Lm1(start = 1) = 1 "Inductance of the core, seen from the left";
  protected
    SI.Current im1 = i1 + i2/n "Magnetizing current";
  equation
    v1 = n*v2;
    if considerMagnetization then
      Lm1*der(im1) = v1;
    else
      im1 = 0;
    end if;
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
        fillPattern = FillPattern.Solid),
      Line(points = {{-5, 60}, {-5, -60}}, color = {24, 100, 200}),
      Line(points = {{5, 60}, {5, -60}}, color = {24, 100, 200}),
      Text(extent = {{-150, -140}, {150, -112}}, textString = "n=%n", textColor = {96, 108, 126})}));
  end IdealTransformer;

  model Idle "An open circuit"
    extends Interfaces.OnePort;
  equation
    i = 0;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {-30, 0}}, color = {24, 100, 200}),
      Line(points = {{30, 0}, {100, 0}}, color = {24, 100, 200}),
      Ellipse(extent = {{-36, -6}, {-24, 6}}, lineColor = {24, 100, 200}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{24, -6}, {36, 6}}, lineColor = {24, 100, 200}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 30}, {150, 66}}, textString = "%name", textColor = {45, 55, 72})}));
  end Idle;

  model Short "A short circuit"
    extends Interfaces.OnePort;
  equation
    v = 0;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {100, 0}}, color = {24, 100, 200}, thickness = 0.5),
      Text(extent = {{-150, 30}, {150, 66}}, textString = "%name", textColor = {45, 55, 72})}));
  end Short;
end Ideal;
