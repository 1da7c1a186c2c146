within Modelica.Electrical.Analog.Ideal;
model IdealTriac "Two thyristors back to back, with a snubber across them"
  parameter SI.Resistance Ron(min = 0) = 1e-5 "Resistance while it conducts";
  parameter SI.Conductance Goff(min = 0) = 1e-5 "Conductance of each thyristor while it blocks";
  parameter SI.Voltage Vknee(min = 0) = 0.8 "Voltage at which it begins to conduct";
  parameter SI.Resistance Rdis = 100 "Resistance of the snubber";
  parameter SI.Capacitance Cdis = 0.005 "Capacitance of the snubber";
  Interfaces.NegativePin n "One end" annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
  Interfaces.PositivePin p "The other end" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
  BooleanInput fire1 "Lets it begin to conduct"
    annotation(Placement(transformation(origin = {-100, -114}, extent = {{-14, -14}, {14, 14}}, rotation = 90)));
protected
  IdealThyristor halves[2](each Ron = Ron, each Goff = Goff, each Vknee = Vknee, each fire = fire1);
  Basic.Resistor resistor(R = Rdis);
  Basic.Capacitor capacitor(C = Cdis);
equation
  connect(n, halves[1].p);
  connect(p, halves[1].n);
  connect(p, halves[2].p);
  connect(n, halves[2].n);
  connect(n, resistor.p);
  connect(resistor.n, capacitor.p);
  connect(capacitor.n, p);
  annotation(Icon(graphics = {
    Line(points = {{-100, 0}, {-30, 0}}, color = {24, 100, 200}),
    Line(points = {{30, 0}, {100, 0}}, color = {24, 100, 200}),
    Polygon(points = {{-30, 0}, {-30, 60}, {30, 30}}, lineColor = {24, 100, 200}, fillColor = {255, 255, 255},
      fillPattern = FillPattern.Solid),
    Polygon(points = {{30, 0}, {30, -60}, {-30, -30}}, lineColor = {24, 100, 200}, fillColor = {255, 255, 255},
      fillPattern = FillPattern.Solid),
    Line(points = {{-30, 60}, {-30, -60}}, color = {24, 100, 200}, thickness = 0.5),
    Line(points = {{30, 60}, {30, -60}}, color = {24, 100, 200}, thickness = 0.5),
    Line(points = {{-100, -100}, {-100, -80}, {-30, -45}}, color = {186, 60, 160}),
    Text(extent = {{-150, 70}, {150, 106}}, textString = "%name", textColor = {45, 55, 72})}));
end IdealTriac;
