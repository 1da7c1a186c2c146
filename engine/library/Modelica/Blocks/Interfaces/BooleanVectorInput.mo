within Modelica.Blocks.Interfaces;
connector BooleanVectorInput = input Boolean "One of a row of Boolean signals that come in"
  annotation(Icon(graphics = {Ellipse(extent = {{-100, -100}, {100, 100}}, lineColor = {186, 60, 160}, fillColor = {186,
  60, 160}, fillPattern = FillPattern.Solid)}), Diagram(graphics = {Ellipse(extent = {{-40, -40}, {40, 40}},
  lineColor = {186, 60, 160}, fillColor = {186, 60, 160}, fillPattern = FillPattern.Solid)}));
