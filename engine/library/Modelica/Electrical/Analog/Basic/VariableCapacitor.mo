within Modelica.Electrical.Analog.Basic;
model VariableCapacitor "A capacitor whose value is a signal"
  extends Interfaces.OnePort;
  RealInput C(unit = "F") "Capacitance"
    annotation(Placement(transformation(origin = {0, 120}, extent = {{-20, -20}, {20, 20}}, rotation = 270)));
  parameter SI.Capacitance Cmin = Modelica.Constants.eps "Least capacitance";
  parameter SI.Voltage IC = 0 "First voltage";
  parameter Boolean UIC = false "Whether it starts from IC" annotation(Evaluate = true);
  SI.ElectricCharge Q "Charge";
initial equation
  if UIC then
    v = IC;
  end if;
equation
  assert(C >= 0, "the capacitance is negative");
  Q = noEvent(max(C, Cmin))*v;
  der(Q) = i;
  annotation(Icon(graphics = {
    Line(points = {{-100, 0}, {-12, 0}}, color = {24, 100, 200}),
    Line(points = {{12, 0}, {100, 0}}, color = {24, 100, 200}),
    Rectangle(extent = {{-16, -30}, {-10, 30}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
      fillPattern = FillPattern.Solid),
    Rectangle(extent = {{10, -30}, {16, 30}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
      fillPattern = FillPattern.Solid),
    Line(points = {{0, 100}, {0, 50}}, color = {52, 64, 140}),
    Polygon(points = {{0, 30}, {9, 54}, {-9, 54}}, lineColor = {52, 64, 140}, fillColor = {52, 64, 140},
      fillPattern = FillPattern.Solid),
    Text(extent = {{-150, -76}, {150, -40}}, textString = "%name", textColor = {45, 55, 72})}));
end VariableCapacitor;
