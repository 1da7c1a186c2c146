within Modelica.Electrical.Analog.Interfaces;
partial model Crossover "Two lines that run straight or cross over"
  extends Switching;
  PositivePin p1 "Start of the first line" annotation(Placement(transformation(extent = {{-110, 30}, {-90, 50}})));
  PositivePin p2 "Start of the second" annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
  NegativePin n1 "End of the first" annotation(Placement(transformation(extent = {{90, 30}, {110, 50}})));
  NegativePin n2 "End of the second" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
protected
  Boolean crossed;
  SI.Voltage drop[4] = {p1.v - n1.v, p2.v - n2.v, p1.v - n2.v, p2.v - n1.v} "Across each contact";
  SI.Current current[4];
  SI.Voltage s[4] "The voltage of an open contact, and a measure of the current of a closed one";
equation
  for k in 1:4 loop
    drop[k] = if crossed == (k > 2) then Ron*s[k]/ohm else s[k];
    current[k] = if crossed == (k > 2) then s[k]/ohm else Goff*s[k];
  end for;
  {p1.i, p2.i, -n1.i, -n2.i} = current[{1, 2, 1, 2}] + current[{3, 4, 4, 3}];
  LossPower = drop*current;
  annotation(Icon(graphics = {
    Line(points = DynamicSelect({{-100, 40}, {100, 40}}, if crossed then {{-100, 40}, {-40, 40}, {40, 0}, {100, 0}}
      else {{-100, 40}, {100, 40}}), color = {24, 100, 200}, thickness = 0.5),
    Line(points = DynamicSelect({{-100, 0}, {100, 0}}, if crossed then {{-100, 0}, {-40, 0}, {40, 40}, {100, 40}}
      else {{-100, 0}, {100, 0}}), color = {24, 100, 200}, thickness = 0.5),
    Line(visible = DynamicSelect(true, not crossed), points = {{-40, 40}, {40, 0}}, color = {24, 100, 200},
      pattern = LinePattern.Dash),
    Line(visible = DynamicSelect(true, not crossed), points = {{-40, 0}, {40, 40}}, color = {24, 100, 200},
      pattern = LinePattern.Dash),
    Text(extent = {{-150, -76}, {150, -40}}, textString = "%name", textColor = {45, 55, 72})}));
end Crossover;
