within Modelica.Electrical.Analog.Semiconductors;
model Diode2 "A diode with series resistance and reverse breakdown"
  extends Interfaces.OnePort;
  extends Interfaces.ConditionalHeatPort;
  parameter SI.Voltage Vf = 0.7 "Forward voltage, a little above which the curve goes on straight";
  parameter SI.Current Ids = 1e-13 "Saturation current";
  parameter SI.Resistance Rs = 16 "Series resistance";
  parameter SI.Voltage Vt = Internal.thermalVoltage(T) "Thermal voltage, unless it has a heat port";
  parameter Real N = 1 "Ideality factor";
  parameter SI.Voltage Bv = 100 "Breakdown voltage";
  parameter SI.Conductance Gp = 1e-6 "Leakage conductance";
  SI.Voltage vd "Voltage across the junction";
  SI.Current id "Current through it";
protected
  SI.Voltage scale = N*(if useHeatPort then Internal.thermalVoltage(T_heatPort) else Vt);
equation
  // The reverse half of the curve mirrors the forward half about -Bv/2.
  id = Ids*(if noEvent(vd > -Bv/2) then boundedExp(vd/scale, Vf/scale + 1) - 1 else 2*exp(-Bv/(2*scale)) - 1
    - exp(-(Bv + vd)/scale));
  v = vd + Rs*id;
  i = id + Gp*v;
  LossPower = v*i;
  annotation(Icon(graphics = {
    Line(points = {{-100, 0}, {100, 0}}, color = {24, 100, 200}),
    Polygon(points = {{-52, 36}, {12, 0}, {-52, -36}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
      fillPattern = FillPattern.Solid),
    Line(points = {{12, 36}, {12, -36}}, color = {24, 100, 200}, thickness = 0.5),
    Rectangle(extent = {{32, -12}, {76, 12}}, lineColor = {24, 100, 200}, fillColor = {255, 255, 255},
      fillPattern = FillPattern.Solid),
    Text(extent = {{-150, 46}, {150, 82}}, textString = "%name", textColor = {45, 55, 72})}));
end Diode2;
