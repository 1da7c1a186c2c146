within Modelica.Blocks.Math;
block TotalHarmonicDistortion "How much of a periodic signal lies outside its first harmonic"
  extends Interfaces.SISO;
  parameter SI.Frequency f(start = 1) "Frequency of the first harmonic";
  parameter Boolean useFirstHarmonic = true
    "Whether the rest is compared with the first harmonic rather than the whole";
  BooleanOutput valid "False while there is no first harmonic"
    annotation(Placement(transformation(extent = {{100, -70}, {120, -50}})));
protected
  Harmonic first(f = f, k = 1, u = u);
  RootMeanSquare whole(f = f, u = u);
equation
  valid = first.y_rms > 0 and whole.y >= first.y_rms;
  y = sqrt(max(whole.y^2 - first.y_rms^2, 0))/max(if useFirstHarmonic then first.y_rms else whole.y,
    Modelica.Constants.eps);
  annotation(Icon(graphics = {
    Text(extent = {{-84, -42}, {84, 42}}, textString = "THD", textColor = {52, 64, 140})}));
end TotalHarmonicDistortion;
