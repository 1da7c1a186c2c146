within Modelica.Blocks.Sources;
block CosineVariableFrequencyAndAmplitude "A cosine wave whose frequency and peak value are signals"
  extends Interfaces.SO;
  extends Interfaces.VariableWave;
  RealInput amplitude if not useConstantAmplitude "Peak value"
    annotation(Placement(transformation(extent = {{-140, 40}, {-100, 80}})));
  RealInput f(unit = "Hz") if not useConstantFrequency "Frequency"
    annotation(Placement(transformation(extent = {{-140, -80}, {-100, -40}})));
equation
  connect(amplitude, peak);
  connect(f, frequency);
  y = offset + peak*cos(phi);
  annotation(Icon(graphics = {
    Line(points = {{-76, 25}, {-68, 26}, {-61, 24}, {-53, 18}, {-46, 6}, {-38, -11}, {-30, -28}, {-23, -40}, {-15, -39},
      {-8, -19}, {0, 13}, {8, 43}, {15, 49}, {23, 20}, {30, -29}, {38, -59}, {46, -34}, {53, 29}, {61, 65}, {68, 24},
      {76, -53}}, color = {52, 64, 140}, thickness = 0.5, smooth = Smooth.Bezier)}));
end CosineVariableFrequencyAndAmplitude;
