within Modelica.Electrical.Analog.Semiconductors;
model PNP "A bipolar transistor that a current out of its base turns on"
  extends Internal.Bipolar(final polarity = -1);
  SI.Voltage veb = E.v - B.v "From emitter to base";
  SI.Voltage vcb = C.v - B.v "From collector to base";
  annotation(Icon(graphics = {
    Polygon(points = {{-12, -21}, {3, -46}, {16, -29}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
      fillPattern = FillPattern.Solid)}));
end PNP;
