within Modelica.Electrical.Analog.Basic;
model Potentiometer "A resistor with a sliding contact"
  extends Interfaces.ConditionalHeatPort(T = T_ref);
  parameter SI.Resistance R(start = 1) "Nominal resistance from end to end";
  parameter SI.Temperature T_ref = 293.15 "Temperature at which the nominal value holds";
  parameter SI.LinearTemperatureCoefficient alpha = 0 "Relative rise of resistance per kelvin";
  parameter Boolean useRinput = false "Whether the position is an input" annotation(Evaluate = true);
  parameter Real rConstant(min = 0, max = 1) = 0.5 "The position otherwise, from 0 at pin_n to 1 at pin_p";
  Interfaces.PositivePin pin_p "One end" annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
  Interfaces.NegativePin pin_n "The other end" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
  Interfaces.PositivePin contact "The slider" annotation(Placement(transformation(extent = {{90, -110}, {110, -90}})));
  RealInput r if useRinput "The position"
    annotation(Placement(transformation(origin = {-100, -120}, extent = {{-20, -20}, {20, 20}}, rotation = 90)));
  SI.Resistance Rn = whole*max(0, min(1, position)) "From the slider to pin_n";
  SI.Resistance Rp = whole - Rn "From the slider to pin_p";
protected
  RealOutput position;
  SI.Resistance whole = R*(1 + alpha*(T_heatPort - T_ref));
equation
  connect(r, position);
  if not useRinput then
    position = rConstant;
  end if;
  pin_p.v = contact.v + Rp*pin_p.i;
  pin_n.v = contact.v + Rn*pin_n.i;
  contact.i = -pin_p.i - pin_n.i;
  LossPower = Rp*pin_p.i^2 + Rn*pin_n.i^2;
  annotation(Icon(graphics = {
    Line(points = {{-100, 0}, {100, 0}}, color = {24, 100, 200}),
    Rectangle(extent = {{-60, -24}, {60, 24}}, lineColor = {24, 100, 200}, fillColor = {255, 255, 255},
      fillPattern = FillPattern.Solid),
    Line(points = {{100, -100}, {100, -70}, {20, -70}, {20, -45}}, color = {24, 100, 200}),
    Polygon(points = {{20, -24}, {11, -48}, {29, -48}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
      fillPattern = FillPattern.Solid),
    Text(extent = {{-150, 34}, {150, 70}}, textString = "%name", textColor = {45, 55, 72})}));
end Potentiometer;
