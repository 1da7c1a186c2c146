within Modelica.Blocks.Sources;
block SineVariableFrequencyAndAmplitude "A sine wave whose frequency and peak value are signals"
  extends Interfaces.SO;
  extends Interfaces.VariableWave;
  RealInput amplitude if not useConstantAmplitude "Peak value"
    annotation(Placement(transformation(extent = {{-140, 40}, {-100, 80}})));
  RealInput f(unit = "Hz") if not useConstantFrequency "Frequency"
    annotation(Placement(transformation(extent = {{-140, -80}, {-100, -40}})));
equation
  connect(amplitude, peak);
  connect(f, frequency);
  y = offset + peak*sin(phi);
  annotation(Icon(graphics = {
    Line(points = {{-76, 0}, {-68, 7}, {-61, 17}, {-53, 26}, {-46, 34}, {-38, 35}, {-30, 26}, {-23, 7}, {-15, -19},
      {-8, -41}, {0, -46}, {8, -24}, {15, 16}, {23, 50}, {30, 48}, {38, 3}, {46, -50}, {53, -56}, {61, 2}, {68, 63},
      {76, 46}}, color = {52, 64, 140}, thickness = 0.5, smooth = Smooth.Bezier)}));
end SineVariableFrequencyAndAmplitude;
