within Modelica.Electrical.Analog;
package Lines "Transmission lines"
  extends Modelica.Icons.Package;

  model OLine "A lossy line, as a ladder of resistors, inductors and capacitors"
    extends Ladder;
    parameter Real l(min = Modelica.Constants.small, unit = "H/m", start = 1) "Inductance per length";
    parameter Real g(min = Modelica.Constants.small, unit = "S/m", start = 1) "Leakage conductance per length";
    parameter SI.LinearTemperatureCoefficient alpha_R = 0 "Relative rise of the series resistance per kelvin";
    parameter SI.LinearTemperatureCoefficient alpha_G = 0 "Relative rise of the leakage resistance per kelvin";
    output SI.Voltage v[N](each start = 0) = node[2:N + 1] "Voltage in the middle of each segment";
    output SI.Current i[N + 1](each start = 0) = current "Current from each such point to the next";
  equation
    resistance = r*(1 + alpha_R*(temperature - T_ref));
    leakage = g/(1 + alpha_G*(temperature - T_ref));
    node[1:N + 1] - node[2:N + 2] = spans .* (resistance*i + l*der(i));
    annotation(Icon(graphics = {
      Text(extent = {{-60, -22}, {60, 22}}, textString = "RLGC", textColor = {24, 100, 200})}));
  end OLine;

  model ULine "A line without inductance, as a ladder of resistors and capacitors"
    extends Ladder;
    parameter SI.LinearTemperatureCoefficient alpha = 0 "Relative rise of the resistance per kelvin";
  equation
    resistance = r*(1 + alpha*(temperature - T_ref));
    leakage = 0;
    node[1:N + 1] - node[2:N + 2] = resistance*spans .* current;
    annotation(Icon(graphics = {
      Text(extent = {{-60, -22}, {60, 22}}, textString = "RC", textColor = {24, 100, 200})}));
  end ULine;

  model TLine "A lossless line, given by its delay or by its length in waves"
    extends Lossless(final transit = if F > 0 then NL/F else TD);
    parameter SI.Time TD = 0 "Delay, unless F is given";
    parameter SI.Frequency F = 0 "A frequency";
    parameter Real NL = 1/4 "Length of the line in waves of that frequency";
  end TLine;

  model TLine1 "A lossless line, given by its delay"
    extends Lossless(final transit = TD);
    parameter SI.Time TD(start = 1) "Delay";
  end TLine1;

  model TLine2 "A lossless line, given by its length in waves"
    extends Lossless(final transit = NL/F);
    parameter SI.Frequency F(start = 1) "A frequency";
    parameter Real NL(start = 1) "Length of the line in waves of that frequency";
  end TLine2;

  model TLine3 "A lossless line a quarter of a wave long"
    extends Lossless(final transit = 1/(4*F));
    parameter SI.Frequency F(start = 1) "Frequency of that wave";
  end TLine3;

protected
  partial model Lossless "Two waves that travel in opposite directions"
    extends Interfaces.TwoPort;
    parameter SI.Resistance Z0(start = 1) "Characteristic impedance";
    SI.Voltage es(start = 0) "Twice the wave that arrives on the left";
    SI.Voltage er(start = 0) "Twice the wave that arrives on the right";
  protected
    parameter SI.Time transit;
  equation
    assert(Z0 > 0 and transit > 0, "a line needs a positive impedance and a positive delay");
    v1 - Z0*i1 = es;
    v2 - Z0*i2 = er;
    es = delay(v2 + Z0*i2, transit);
    er = delay(v1 + Z0*i1, transit);
    annotation(Icon(graphics = {
      Line(points = {{-100, 100}, {-100, 0}, {100, 0}, {100, 100}}, color = {24, 100, 200}),
      Line(points = {{-100, -100}, {-60, -100}, {-60, -30}}, color = {24, 100, 200}),
      Line(points = {{100, -100}, {60, -100}, {60, -30}}, color = {24, 100, 200}),
      Rectangle(extent = {{-76, -30}, {76, 30}}, lineColor = {24, 100, 200}, fillColor = {224, 237, 253},
        fillPattern = FillPattern.Solid, radius = 30),
      Text(extent = {{-60, -20}, {60, 20}}, textString = "%Z0", textColor = {24, 100, 200}),
      Text(extent = {{-150, 112}, {150, 148}}, textString = "%name", textColor = {45, 55, 72})}));
  end Lossless;

  partial model Ladder "A line in segments, each with its capacitance in the middle"
    parameter Real r(min = Modelica.Constants.small, unit = "Ohm/m", start = 1) "Resistance per length";
    parameter Real c(min = Modelica.Constants.small, unit = "F/m", start = 1) "Capacitance per length";
    parameter SI.Length length(min = Modelica.Constants.small, start = 1) "Length";
    parameter Integer N(min = 1, start = 1) "Number of segments";
    parameter Boolean useHeatPort = false "Whether it has a heat port" annotation(Evaluate = true);
    parameter SI.Temperature T = 293.15 "Its temperature if it has none";
    parameter SI.Temperature T_ref = 300.15 "Temperature at which the nominal values hold";
    Interfaces.Pin p1 "One end" annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
    Interfaces.Pin p2 "The other end" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
    Interfaces.Pin p3 "The return conductor" annotation(Placement(transformation(extent = {{-10, -110}, {10, -90}})));
    Modelica.Thermal.HeatTransfer.Interfaces.HeatPort_a heatPort(T = temperature,
      Q_flow = -resistance*(spans*(current .* current)) - leakage*length/N*sum(node[2:N + 1].^2)) if useHeatPort
      "Where the losses leave" annotation(Placement(transformation(extent = {{-110, -110}, {-90, -90}})));
    SI.Voltage v13 = p1.v - p3.v "Voltage at p1";
    SI.Voltage v23 = p2.v - p3.v "Voltage at p2";
    SI.Current i1 = p1.i "Current into p1";
    SI.Current i2 = p2.i "Current into p2";
  protected
    parameter SI.Length spans[N + 1] = length/N*cat(1, {0.5}, ones(N - 1), {0.5}) "From each node to the next";
    SI.Voltage node[N + 2];
    SI.Current current[N + 1];
    SI.Temperature temperature;
    Real resistance, leakage;
  equation
    if not useHeatPort then
      temperature = T;
    end if;
    {node[1], node[N + 2]} = {v13, v23};
    {current[1], current[N + 1]} = {i1, -i2};
    p3.i = -i1 - i2;
    for k in 1:N loop
      current[k] - current[k + 1] = length/N*(c*der(node[k + 1]) + leakage*node[k + 1]);
    end for;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {100, 0}}, color = {24, 100, 200}),
      Line(points = {{0, -100}, {0, -30}}, color = {24, 100, 200}),
      Rectangle(extent = {{-76, -30}, {76, 30}}, lineColor = {24, 100, 200}, fillColor = {224, 237, 253},
        fillPattern = FillPattern.Solid, radius = 30),
      Text(extent = {{-150, 40}, {150, 76}}, textString = "%name", textColor = {45, 55, 72})}));
  end Ladder;
end Lines;
