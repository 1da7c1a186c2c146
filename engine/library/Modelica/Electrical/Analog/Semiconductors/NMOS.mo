within Modelica.Electrical.Analog.Semiconductors;
model NMOS "A field-effect transistor that a high gate turns on"
  extends Internal.FieldEffect(final polarity = 1, Beta = 0.041e-3, Vt = 0.8, K2 = 1.144, K5 = 0.7311, dL = -1.5e-6,
    kvt = -6.96e-3, kk2 = 6e-4);
  annotation(Icon(graphics = {
    Polygon(points = {{-4, 0}, {28, 13}, {28, -13}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
      fillPattern = FillPattern.Solid)}));
end NMOS;
