within Modelica.Blocks.Math;
block Harmonic "Size and phase of one harmonic over each period, held through the next"
  extends Icons.Block;
  parameter SI.Frequency f(start = 50) "Periods per second";
  parameter Integer k(start = 1) "Which multiple of that frequency";
  parameter Boolean useConjugateComplex = false "Whether a lead rather than a lag counts as a positive phase";
  parameter Real x0Cos = 0 "First value of the integral with the cosine";
  parameter Real x0Sin = 0 "First value of the integral with the sine";
  parameter Real y0Cos = 0 "Share of the cosine during the first period";
  parameter Real y0Sin = 0 "Share of the sine during the first period";
  RealInput u "Input" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  RealOutput y_rms "Root mean square of the harmonic"
    annotation(Placement(transformation(extent = {{100, 50}, {120, 70}})));
  RealOutput y_arg(unit = "rad") "Its phase" annotation(Placement(transformation(extent = {{100, -70}, {120, -50}})));
protected
  Mean even(f = f, x0 = x0Cos, y0 = y0Cos, u = sqrt(2)*u*cos(2*pi*k*f*time));
  Mean odd(f = f, x0 = x0Sin, y0 = y0Sin, u = sqrt(2)*u*sin(2*pi*k*f*time));
equation
  y_rms = sqrt(even.y^2 + odd.y^2);
  y_arg = (if useConjugateComplex then -1 else 1)*atan2(odd.y, even.y);
  annotation(Icon(graphics = {
    Text(extent = {{-84, -42}, {84, 42}}, textString = "H%k", textColor = {52, 64, 140})}));
end Harmonic;
