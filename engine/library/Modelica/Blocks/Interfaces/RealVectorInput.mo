within Modelica.Blocks.Interfaces;
connector RealVectorInput = input Real "One of a row of Real signals that come in"
  annotation(Icon(graphics = {Ellipse(extent = {{-100, -100}, {100, 100}}, lineColor = {52, 64, 140}, fillColor = {52,
  64, 140}, fillPattern = FillPattern.Solid)}), Diagram(graphics = {Ellipse(extent = {{-40, -40}, {40, 40}},
  lineColor = {52, 64, 140}, fillColor = {52, 64, 140}, fillPattern = FillPattern.Solid)}));
