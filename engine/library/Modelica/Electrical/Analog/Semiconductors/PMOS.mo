within Modelica.Electrical.Analog.Semiconductors;
model PMOS "A field-effect transistor that a low gate turns on"
  extends Internal.FieldEffect(final polarity = -1, Beta = 0.0105e-3, Vt = -1.0, K2 = 0.41, K5 = 0.839, dL = -2.1e-6,
    kvt = -2.9e-3, kk2 = 6.2e-4);
  annotation(Icon(graphics = {
    Polygon(points = {{60, 0}, {28, 13}, {28, -13}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
      fillPattern = FillPattern.Solid)}));
end PMOS;
