within Modelica.Electrical.Analog.Basic;
model VariableInductor "An inductor whose value is a signal"
  extends Interfaces.OnePort;
  RealInput L(unit = "H") "Inductance"
    annotation(Placement(transformation(origin = {0, 120}, extent = {{-20, -20}, {20, 20}}, rotation = 270)));
  parameter SI.Inductance Lmin = Modelica.Constants.eps "Least inductance";
  parameter SI.Current IC = 0 "First current";
  parameter Boolean UIC = false "Whether it starts from IC" annotation(Evaluate = true);
  SI.MagneticFlux Psi "Flux linkage";
initial equation
  if UIC then
    i = IC;
  end if;
equation
  assert(L >= 0, "the inductance is negative");
  Psi = noEvent(max(L, Lmin))*i;
  der(Psi) = v;
  annotation(Icon(graphics = {
    Line(points = {{-100, 0}, {-60, 0}, {-52, 24}, {-38, 24}, {-30, 0}, {-22, 24}, {-8, 24}, {0, 0}, {8, 24}, {22, 24},
      {30, 0}, {38, 24}, {52, 24}, {60, 0}, {100, 0}}, color = {24, 100, 200}, thickness = 0.5),
    Line(points = {{0, 100}, {0, 50}}, color = {52, 64, 140}),
    Polygon(points = {{0, 30}, {9, 54}, {-9, 54}}, lineColor = {52, 64, 140}, fillColor = {52, 64, 140},
      fillPattern = FillPattern.Solid),
    Text(extent = {{-150, -56}, {150, -20}}, textString = "%name", textColor = {45, 55, 72})}));
end VariableInductor;
