within Modelica.Electrical.Analog.Semiconductors;
model NPN "A bipolar transistor that a current into its base turns on"
  extends Internal.Bipolar(final polarity = 1);
  SI.Voltage vbe = B.v - E.v "From base to emitter";
  SI.Voltage vbc = B.v - C.v "From base to collector";
  annotation(Icon(graphics = {
    Polygon(points = {{40, -60}, {12, -52}, {25, -35}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
      fillPattern = FillPattern.Solid)}));
end NPN;
