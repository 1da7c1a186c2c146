within Modelica.Electrical.Analog;
package Semiconductors "Diodes and transistors"
  extends Modelica.Icons.Package;

  model Diode "A diode that follows Shockley's law"
    extends Interfaces.OnePort;
    extends Interfaces.ConditionalHeatPort(useHeatPort = useTemperatureDependency);
    parameter SI.Current Ids = 1e-6 "Saturation current";
    parameter SI.Voltage Vt = 0.04 "Voltage that multiplies the current by e";
    parameter Real Maxexp(min = Modelica.Constants.small) = 15 "Exponent above which the curve goes on straight";
    parameter SI.Resistance R = 1e8 "Leakage resistance";
    parameter Boolean useTemperatureDependency = false "Whether the curve follows the temperature, in place of Vt"
      annotation(Evaluate = true);
    parameter Real EG = 1.11 "Band gap, in electronvolts";
    parameter Real N = 1 "Ideality factor";
    parameter SI.Temperature TNOM = 300.15 "Temperature at which Ids holds";
    parameter Real XTI = 3 "Power of the temperature in the saturation current";
  equation
    if useTemperatureDependency then
      i = v/R + Ids*Internal.warming(T_heatPort, TNOM, EG,
        XTI)^(1/N)*(boundedExp(v/(N*Internal.thermalVoltage(T_heatPort)), Maxexp) - 1);
    else
      i = v/R + Ids*(boundedExp(v/Vt, Maxexp) - 1);
    end if;
    LossPower = v*i;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {100, 0}}, color = {24, 100, 200}),
      Polygon(points = {{-32, 36}, {32, 0}, {-32, -36}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 46}, {150, 82}}, textString = "%name", textColor = {45, 55, 72}),
      Line(points = {{32, 36}, {32, -36}}, color = {24, 100, 200}, thickness = 0.5)}));
  end Diode;

  model ZDiode "A Zener diode, which also conducts below a reverse voltage"
    extends Interfaces.OnePort;
    extends Interfaces.ConditionalHeatPort;
    parameter SI.Current Ids = 1e-6 "Saturation current";
    parameter SI.Voltage Vt = 0.04 "Voltage that multiplies the current by e";
    parameter Real Maxexp(min = Modelica.Constants.small) = 30 "Exponent above which the curve goes on straight";
    parameter SI.Resistance R = 1e8 "Leakage resistance";
    parameter SI.Voltage Bv = 5.1 "Breakdown voltage";
    parameter SI.Current Ibv = 0.7 "Reverse current at that voltage";
    parameter Real Nbv = 0.74 "Factor on Vt in breakdown";
  equation
    i = v/R + Ids*(boundedExp(v/Vt, Maxexp) - 1) - Ibv*boundedExp(-(Bv + v)/(Nbv*Vt), Maxexp);
    LossPower = v*i;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {100, 0}}, color = {24, 100, 200}),
      Polygon(points = {{-32, 36}, {32, 0}, {-32, -36}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 46}, {150, 82}}, textString = "%name", textColor = {45, 55, 72}),
      Line(points = {{18, 44}, {32, 36}, {32, -36}, {46, -44}}, color = {24, 100, 200}, thickness = 0.5)}));
  end ZDiode;

protected
  function boundedExp "exp(x), continued along its tangent above a limit so that it cannot overflow"
    extends Modelica.Icons.Function;
    input Real x;
    input Real limit;
    output Real y;
  algorithm
    y := exp(min(x, limit))*(1 + max(x - limit, 0));
    annotation(Inline = true);
  end boundedExp;
end Semiconductors;
