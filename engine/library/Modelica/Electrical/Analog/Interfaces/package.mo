within Modelica.Electrical.Analog;
package Interfaces "Pins and base classes"
  extends Modelica.Icons.InterfacesPackage;

  connector Pin "An electrical terminal"
    SI.ElectricPotential v "Potential";
    flow SI.Current i "Current into the component";
    annotation(Icon(graphics = {
      Ellipse(extent = {{-85, -85}, {85, 85}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
        fillPattern = FillPattern.Solid)}), Diagram(graphics = {
      Ellipse(extent = {{-40, -40}, {40, 40}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 50}, {150, 86}}, textString = "%name", textColor = {45, 55, 72})}));
  end Pin;

  connector PositivePin "A terminal, drawn filled"
    extends Pin;
  end PositivePin;

  connector NegativePin "A terminal, drawn hollow"
    extends Pin;
    annotation(Icon(graphics = {
      Ellipse(extent = {{-85, -85}, {85, 85}}, lineColor = {24, 100, 200}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid)}), Diagram(graphics = {
      Ellipse(extent = {{-40, -40}, {40, 40}}, lineColor = {24, 100, 200}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid)}));
  end NegativePin;

  partial model TwoPin "A component with two pins"
    PositivePin p "Positive pin" annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
    NegativePin n "Negative pin" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
    SI.Voltage v "Potential of p less that of n";
  equation
    p.v = n.v + v;
  end TwoPin;

  partial model OnePort "A component that passes one current from p to n"
    extends TwoPin;
    SI.Current i "Current from p to n";
  equation
    p.i = i;
    n.i = -i;
  end OnePort;

  partial model FourPin "A component with a pair of pins on each side"
    PositivePin p1 "Left positive pin" annotation(Placement(transformation(extent = {{-110, 90}, {-90, 110}})));
    NegativePin n1 "Left negative pin" annotation(Placement(transformation(extent = {{-110, -110}, {-90, -90}})));
    PositivePin p2 "Right positive pin" annotation(Placement(transformation(extent = {{90, 90}, {110, 110}})));
    NegativePin n2 "Right negative pin" annotation(Placement(transformation(extent = {{90, -110}, {110, -90}})));
    SI.Voltage v1 = p1.v - n1.v "Left voltage";
    SI.Voltage v2 = p2.v - n2.v "Right voltage";
    SI.Current i1 = p1.i "Left current";
    SI.Current i2 = p2.i "Right current";
  end FourPin;

  partial model TwoPort "Two pairs of pins with no current between the sides"
    extends FourPin;
  equation
    n1.i = -i1;
    n2.i = -i2;
  end TwoPort;

  partial model ConditionalHeatPort "A component whose losses can heat a thermal network"
    parameter Boolean useHeatPort = false "Whether it has a heat port" annotation(Evaluate = true);
    parameter SI.Temperature T = 293.15 "Its temperature if it has none";
    Modelica.Thermal.HeatTransfer.Interfaces.HeatPort_a heatPort(T = T_heatPort, Q_flow = -LossPower) if useHeatPort
      "Where the losses leave" annotation(Placement(transformation(extent = {{-10, -110}, {10, -90}})));
    SI.Power LossPower "Power turned into heat";
    SI.Temperature T_heatPort "Its temperature";
  equation
    if not useHeatPort then
      T_heatPort = T;
    end if;
    annotation(Icon(graphics = {
      Line(visible = useHeatPort, points = {{0, -100}, {0, -30}}, color = {206, 66, 43}, pattern = LinePattern.Dash)}));
  end ConditionalHeatPort;

  partial model Switching "A switch with a little resistance when closed and a little leakage when open"
    extends ConditionalHeatPort;
    parameter SI.Resistance Ron(min = 0) = 1e-5 "Resistance when closed; it may be zero";
    parameter SI.Conductance Goff(min = 0) = 1e-5 "Conductance when open; it may be zero";
  protected
    constant SI.Resistance ohm = 1 "Lets one variable stand for a voltage or a current";
  end Switching;

  partial model IdealSemiconductor "Two straight lines that meet at a knee"
    extends OnePort;
    extends Switching;
    parameter SI.Voltage Vknee(min = 0) = 0 "Voltage at which it begins to conduct";
    Boolean off(start = true) "Whether it blocks";
  protected
    SI.Voltage s "Distance from the knee along the curve, negative while it blocks";
  equation
    v - Vknee = if off then s else Ron*s/ohm;
    i - Goff*Vknee = if off then Goff*s else s/ohm;
    LossPower = v*i;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {100, 0}}, color = {24, 100, 200}),
      Polygon(points = {{-32, 36}, {32, 0}, {-32, -36}}, lineColor = {24, 100, 200},
        fillColor = DynamicSelect({255, 255, 255}, if off then {255, 255, 255} else {24, 100, 200}),
        fillPattern = FillPattern.Solid),
      Line(points = {{32, 36}, {32, -36}}, color = {24, 100, 200}, thickness = 0.5)}));
  end IdealSemiconductor;

  partial model IdealSwitch "A contact that is open or closed"
    extends OnePort;
    extends Switching;
  protected
    Boolean off;
    SI.Voltage s "The voltage while open, and a measure of the current while closed";
  equation
    v = if off then s else Ron*s/ohm;
    i = if off then Goff*s else s/ohm;
    LossPower = v*i;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {-40, 0}}, color = {24, 100, 200}),
      Line(points = {{40, 0}, {100, 0}}, color = {24, 100, 200}),
      Ellipse(extent = {{-46, -6}, {-34, 6}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{34, -6}, {46, 6}}, lineColor = {24, 100, 200}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, -76}, {150, -40}}, textString = "%name", textColor = {45, 55, 72})}));
  end IdealSwitch;

  partial model VoltageSource "A source whose voltage comes from a signal block"
    extends OnePort;
    parameter SI.Voltage offset = 0 "Added at all times";
    parameter SI.Time startTime = 0 "When the signal begins";
    replaceable Modelica.Blocks.Interfaces.SignalSource signalSource constrainedby
      Modelica.Blocks.Interfaces.SignalSource(offset = offset, startTime = startTime) "The signal";
  equation
    v = signalSource.y;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {100, 0}}, color = {24, 100, 200}),
      Ellipse(extent = {{-50, -50}, {50, 50}}, lineColor = {24, 100, 200}, fillColor = {224, 237, 253},
        fillPattern = FillPattern.Solid),
      Line(points = {{-82, 26}, {-58, 26}}, color = {24, 100, 200}),
      Line(points = {{-70, 14}, {-70, 38}}, color = {24, 100, 200}),
      Text(extent = {{-150, 60}, {150, 96}}, textString = "%name", textColor = {45, 55, 72})}));
  end VoltageSource;

  partial model CurrentSource "A source whose current comes from a signal block"
    extends OnePort;
    parameter SI.Current offset = 0 "Added at all times";
    parameter SI.Time startTime = 0 "When the signal begins";
    replaceable Modelica.Blocks.Interfaces.SignalSource signalSource constrainedby
      Modelica.Blocks.Interfaces.SignalSource(offset = offset, startTime = startTime) "The signal";
  equation
    i = signalSource.y;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {100, 0}}, color = {24, 100, 200}),
      Ellipse(extent = {{-50, -50}, {50, 50}}, lineColor = {24, 100, 200}, fillColor = {224, 237, 253},
        fillPattern = FillPattern.Solid),
      Polygon(points = {{86, 0}, {62, 11}, {62, -11}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 60}, {150, 96}}, textString = "%name", textColor = {45, 55, 72})}));
  end CurrentSource;
end Interfaces;
