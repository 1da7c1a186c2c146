within Modelica.Blocks.Interfaces;
connector RealVectorOutput = output Real "One of a row of Real signals that go out"
  annotation(Icon(graphics = {Ellipse(extent = {{-100, -100}, {100, 100}}, lineColor = {52, 64, 140}, fillColor = {255,
  255, 255}, fillPattern = FillPattern.Solid)}), Diagram(graphics = {Ellipse(extent = {{-40, -40}, {40, 40}},
  lineColor = {52, 64, 140}, fillColor = {255, 255, 255}, fillPattern = FillPattern.Solid)}));
