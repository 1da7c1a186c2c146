within Modelica.Electrical.Analog.Basic;
model OpAmp "An amplifier of finite gain whose output bends smoothly towards two rails"
  extends Interfaces.Amplifier;
  parameter Real Slope(start = 10000) "Gain for small inputs";
  Interfaces.PositivePin VMax "Upper rail" annotation(Placement(transformation(extent = {{-10, 90}, {10, 110}})));
  Interfaces.NegativePin VMin "Lower rail" annotation(Placement(transformation(extent = {{-10, -110}, {10, -90}})));
  SI.Voltage vin = in_p.v - in_n.v "Input voltage";
protected
  Real drive = 2*abs(Slope)*vin/(VMax.v - VMin.v) "The output without rails, over half their distance";
equation
  VMax.i = 0;
  VMin.i = 0;
  out.v = (VMax.v + VMin.v + (VMax.v - VMin.v)*drive/(1 + abs(drive)))/2;
  annotation(Icon(graphics = {
    Line(points = {{0, 100}, {0, 47}}, color = {24, 100, 200}),
    Line(points = {{0, -100}, {0, -47}}, color = {24, 100, 200}),
    Line(points = {{-22, -18}, {-4, -18}, {4, 18}, {22, 18}}, color = {24, 100, 200}, smooth = Smooth.Bezier)}));
end OpAmp;
