within Modelica.Electrical.Analog.Sources;
model CosineCurrentVariableFrequencyAndAmplitude
  "A current in the form of a cosine wave whose frequency and peak value are signals"
  extends Interfaces.OnePort;
  extends Modelica.Blocks.Interfaces.VariableWave;
  RealInput I(unit = "A") if not useConstantAmplitude "Peak value"
    annotation(Placement(transformation(origin = {60, 120}, extent = {{-20, -20}, {20, 20}}, rotation = 270)));
  RealInput f(unit = "Hz") if not useConstantFrequency "Frequency"
    annotation(Placement(transformation(origin = {-60, 120}, extent = {{-20, -20}, {20, 20}}, rotation = 270)));
equation
  connect(I, peak);
  connect(f, frequency);
  i = offset + peak*cos(phi);
  annotation(Icon(graphics = {
    Line(points = {{-100, 0}, {100, 0}}, color = {24, 100, 200}),
    Ellipse(extent = {{-50, -50}, {50, 50}}, lineColor = {24, 100, 200}, fillColor = {224, 237, 253},
      fillPattern = FillPattern.Solid),
    Line(points = {{-34, 30}, {-26, 25}, {-17, 6}, {-8, -21}, {0, -28}, {8, 4}, {17, 30}, {26, -7}, {34, -25}},
      color = {24, 100, 200}, thickness = 0.5, smooth = Smooth.Bezier),
    Polygon(points = {{86, 0}, {62, 11}, {62, -11}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
      fillPattern = FillPattern.Solid),
    Text(extent = {{-150, -96}, {150, -60}}, textString = "%name", textColor = {45, 55, 72})}));
end CosineCurrentVariableFrequencyAndAmplitude;
