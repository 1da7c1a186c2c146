within Modelica.Blocks.Interfaces;
connector IntegerVectorInput = input Integer "One of a row of Integer signals that come in"
  annotation(Icon(graphics = {Ellipse(extent = {{-100, -100}, {100, 100}}, lineColor = {224, 128, 24}, fillColor = {224,
  128, 24}, fillPattern = FillPattern.Solid)}), Diagram(graphics = {Ellipse(extent = {{-40, -40}, {40, 40}},
  lineColor = {224, 128, 24}, fillColor = {224, 128, 24}, fillPattern = FillPattern.Solid)}));
