within Modelica.Electrical.Analog.Basic;
model M_Transformer "Any number of coupled inductors"
  parameter Integer N(min = 1) = 3 "Number of windings";
  parameter SI.Inductance L[div(N*(N + 1), 2)] = {1, 0.1, 0.2, 2, 0.3, 3}
    "The upper triangle of the inductance matrix, row by row";
  final parameter SI.Inductance Lm[N, N] = {{L[div((min(r, c) - 1)*(2*N - min(r, c)), 2) + max(r, c)] for c in 1:N}
    for r in 1:N} "The whole matrix";
  Interfaces.PositivePin p[N] "Positive pins" annotation(Placement(transformation(extent = {{-110, -70}, {-90, 70}})));
  Interfaces.NegativePin n[N] "Negative pins" annotation(Placement(transformation(extent = {{90, -70}, {110, 70}})));
  SI.Voltage v[N] = p.v - n.v "Voltages";
  SI.Current i[N](each start = 0, each fixed = true) = p.i "Currents";
equation
  n.i = -i;
  Lm*der(i) = v;
  annotation(Icon(graphics = {
    Line(points = {{-90, 40}, {-60, 40}, {-50, 64}, {-30, 64}, {-20, 40}, {-10, 64}, {10, 64}, {20, 40}, {30, 64},
      {50, 64}, {60, 40}, {90, 40}}, color = {24, 100, 200}, thickness = 0.5),
    Line(points = {{-90, -50}, {-60, -50}, {-50, -26}, {-30, -26}, {-20, -50}, {-10, -26}, {10, -26}, {20, -50},
      {30, -26}, {50, -26}, {60, -50}, {90, -50}}, color = {24, 100, 200}, thickness = 0.5),
    Line(points = {{-60, 12}, {60, 12}}, color = {45, 55, 72}, pattern = LinePattern.Dash),
    Text(extent = {{-150, 78}, {150, 114}}, textString = "%name", textColor = {45, 55, 72})}));
end M_Transformer;
