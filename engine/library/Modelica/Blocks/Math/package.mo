within Modelica.Blocks;
package Math "Arithmetic on signals"
  extends Modelica.Icons.Package;

  block Gain "Multiplies by a constant"
    parameter Real k(start = 1) "The factor";
    RealInput u "Input" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
    RealOutput y "Output" annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
  equation
    y = k*u;
    annotation(Icon(graphics = {
      Polygon(points = {{-100, 90}, {100, 0}, {-100, -90}}, lineColor = {52, 64, 140}, fillColor = {243, 245, 253},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 100}, {150, 136}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -128}, {150, -100}}, textString = "k=%k", textColor = {96, 108, 126})}));
  end Gain;

  block MatrixGain "Multiplies a vector by a matrix"
    extends Interfaces.MIMO(final nin = size(K, 2), final nout = size(K, 1));
    parameter Real K[:, :] = [1, 0; 0, 1] "The matrix";
  equation
    y = K*u;
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "K u", textColor = {52, 64, 140})}));
  end MatrixGain;

  block Feedback "Subtracts a measurement from a set point"
    RealInput u1 "Set point" annotation(Placement(transformation(extent = {{-100, -20}, {-60, 20}})));
    RealInput u2 "Measurement"
      annotation(Placement(transformation(origin = {0, -80}, extent = {{-20, -20}, {20, 20}}, rotation = 90)));
    RealOutput y "Their difference" annotation(Placement(transformation(extent = {{80, -10}, {100, 10}})));
  equation
    y = u1 - u2;
    annotation(Icon(graphics = {
      Line(points = {{-60, 0}, {80, 0}}, color = {52, 64, 140}),
      Line(points = {{0, -60}, {0, 0}}, color = {52, 64, 140}),
      Ellipse(extent = {{-28, -28}, {28, 28}}, lineColor = {52, 64, 140}, fillColor = {243, 245, 253},
        fillPattern = FillPattern.Solid),
      Line(points = {{22, -50}, {50, -50}}, color = {52, 64, 140}, thickness = 0.5),
      Text(extent = {{-150, 40}, {150, 76}}, textString = "%name", textColor = {45, 55, 72})}));
  end Feedback;

  block Add "Weighted sum of two signals"
    extends Interfaces.SI2SO;
    parameter Real k1 = 1 "Weight of u1";
    parameter Real k2 = 1 "Weight of u2";
  equation
    y = k1*u1 + k2*u2;
    annotation(Icon(graphics = {
      Line(points = {{5, 0}, {75, 0}}, color = {52, 64, 140}, thickness = 0.5),
      Line(points = {{40, -35}, {40, 35}}, color = {52, 64, 140}, thickness = 0.5),
      Text(extent = {{-90, 38}, {-10, 82}}, textString = "%k1", textColor = {52, 64, 140}),
      Text(extent = {{-90, -82}, {-10, -38}}, textString = "%k2", textColor = {52, 64, 140})}));
  end Add;

  block Add3 "Weighted sum of three signals"
    extends Interfaces.SO;
    parameter Real k1 = 1 "Weight of u1";
    parameter Real k2 = 1 "Weight of u2";
    parameter Real k3 = 1 "Weight of u3";
    RealInput u1 "First input" annotation(Placement(transformation(extent = {{-140, 60}, {-100, 100}})));
    RealInput u2 "Second input" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
    RealInput u3 "Third input" annotation(Placement(transformation(extent = {{-140, -100}, {-100, -60}})));
  equation
    y = k1*u1 + k2*u2 + k3*u3;
    annotation(Icon(graphics = {
      Line(points = {{5, 0}, {75, 0}}, color = {52, 64, 140}, thickness = 0.5),
      Line(points = {{40, -35}, {40, 35}}, color = {52, 64, 140}, thickness = 0.5),
      Text(extent = {{-90, 52}, {-10, 92}}, textString = "%k1", textColor = {52, 64, 140}),
      Text(extent = {{-90, -20}, {-10, 20}}, textString = "%k2", textColor = {52, 64, 140}),
      Text(extent = {{-90, -92}, {-10, -52}}, textString = "%k3", textColor = {52, 64, 140})}));
  end Add3;

  block Sum "Weighted sum of a vector's elements"
    extends Interfaces.MISO;
    parameter Real k[nin] = ones(nin) "Weights";
  equation
    y = k*u;
    annotation(Icon(graphics = {
      Line(points = {{42, 55}, {-42, 55}, {8, 0}, {-42, -55}, {42, -55}}, color = {52, 64, 140}, thickness = 0.5)}));
  end Sum;

  block MultiSum "Weighted sum of any number of signals"
    extends Interfaces.PartialRealMISO;
    parameter Real k[nu] = fill(1, nu) "Weights";
  equation
    y = sum(k .* u);
    annotation(Icon(graphics = {
      Line(points = {{42, 55}, {-42, 55}, {8, 0}, {-42, -55}, {42, -55}}, color = {52, 64, 140}, thickness = 0.5)}));
  end MultiSum;

  block Product "Product of two signals"
    extends Interfaces.SI2SO;
  equation
    y = u1*u2;
    annotation(Icon(graphics = {
      Line(points = {{-35, -35}, {35, 35}}, color = {52, 64, 140}, thickness = 0.5),
      Line(points = {{-35, 35}, {35, -35}}, color = {52, 64, 140}, thickness = 0.5)}));
  end Product;

  block Division "One signal over another"
    extends Interfaces.SI2SO;
  equation
    y = u1/u2;
    annotation(Icon(graphics = {
      Text(extent = {{-80, 6}, {80, 62}}, textString = "u1", textColor = {52, 64, 140}),
      Line(points = {{-70, 0}, {70, 0}}, color = {52, 64, 140}),
      Text(extent = {{-80, -62}, {80, -6}}, textString = "u2", textColor = {52, 64, 140})}));
  end Division;

  block Max "The larger of two signals"
    extends Interfaces.SI2SO;
  equation
    y = max(u1, u2);
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "max", textColor = {52, 64, 140})}));
  end Max;

  block Min "The smaller of two signals"
    extends Interfaces.SI2SO;
  equation
    y = min(u1, u2);
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "min", textColor = {52, 64, 140})}));
  end Min;

  block Atan2 "Angle of the point (u2, u1)"
    extends Interfaces.SI2SO;
  equation
    y = atan2(u1, u2);
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "atan2", textColor = {52, 64, 140})}));
  end Atan2;

  block Abs "Magnitude"
    extends Interfaces.SISO;
    parameter Boolean generateEvent = false "Whether the solver stops at the corner" annotation(Evaluate = true);
  equation
    y = if generateEvent then (if u < 0 then -u else u) else abs(u);
    annotation(Icon(graphics = {
      Line(points = {{-80, 0}, {80, 0}}, color = {150, 158, 170}),
      Line(points = {{0, -80}, {0, 80}}, color = {150, 158, 170}),
      Line(points = {{-70, 70}, {0, 0}, {70, 70}}, color = {52, 64, 140}, thickness = 0.5)}));
  end Abs;

  block Sqrt "Square root"
    extends Interfaces.SISO;
  equation
    y = sqrt(u);
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "sqrt", textColor = {52, 64, 140})}));
  end Sqrt;

  block Sin "Sine"
    extends Interfaces.SISO;
  equation
    y = sin(u);
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "sin", textColor = {52, 64, 140})}));
  end Sin;

  block Cos "Cosine"
    extends Interfaces.SISO;
  equation
    y = cos(u);
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "cos", textColor = {52, 64, 140})}));
  end Cos;

  block Tan "Tangent"
    extends Interfaces.SISO;
  equation
    y = tan(u);
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "tan", textColor = {52, 64, 140})}));
  end Tan;

  block Asin "Arc sine"
    extends Interfaces.SISO;
  equation
    y = asin(u);
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "asin", textColor = {52, 64, 140})}));
  end Asin;

  block Acos "Arc cosine"
    extends Interfaces.SISO;
  equation
    y = acos(u);
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "acos", textColor = {52, 64, 140})}));
  end Acos;

  block Atan "Arc tangent"
    extends Interfaces.SISO;
  equation
    y = atan(u);
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "atan", textColor = {52, 64, 140})}));
  end Atan;

  block Tanh "Hyperbolic tangent"
    extends Interfaces.SISO;
  equation
    y = tanh(u);
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "tanh", textColor = {52, 64, 140})}));
  end Tanh;

  block Exp "e to the power of the input"
    extends Interfaces.SISO;
  equation
    y = exp(u);
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "exp", textColor = {52, 64, 140})}));
  end Exp;

  block Log10 "Logarithm to base 10"
    extends Interfaces.SISO;
  equation
    y = log10(u);
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "log10", textColor = {52, 64, 140})}));
  end Log10;

  block Sign "Sign: -1, 0 or 1"
    extends Interfaces.SISO;
    parameter Boolean generateEvent = false "Whether the solver stops at the jump" annotation(Evaluate = true);
  equation
    y = if generateEvent then (if u < 0 then -1 elseif u > 0 then 1 else 0) else sign(u);
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "sign", textColor = {52, 64, 140})}));
  end Sign;

  block Log "Logarithm"
    extends Interfaces.SISO;
    parameter Real base = Modelica.Constants.e "Its base";
  equation
    y = log(u)/log(base);
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "log", textColor = {52, 64, 140})}));
  end Log;

  block Mean "Average over each period, held through the next"
    extends Interfaces.SISO;
    parameter SI.Frequency f(start = 50) "Periods per second";
    parameter Real x0 = 0 "First value of the integral";
    parameter Real y0 = 0 "Output during the first period";
    parameter Boolean yGreaterOrEqualZero = false "Whether an average below zero counts as zero";
  protected
    parameter SI.Time t0(fixed = false);
    Real x(start = x0, fixed = true) "Integral since the period began";
  initial equation
    t0 = time;
    pre(y) = y0;
  equation
    der(x) = u;
    when sample(t0 + 1/f, 1/f) then
      y = if yGreaterOrEqualZero then max(f*pre(x), 0) else f*pre(x);
      reinit(x, 0);
    end when;
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "mean", textColor = {52, 64, 140})}));
  end Mean;

  block RootMeanSquare "Root mean square over each period, held through the next"
    extends Interfaces.SISO;
    parameter SI.Frequency f(start = 50) "Periods per second";
    parameter Real x0 = 0 "First value of the integral";
    parameter Real y0(min = 0) = 0 "Output during the first period";
  protected
    Mean square(f = f, x0 = x0, y0 = y0^2, u = u^2);
  equation
    y = sqrt(max(square.y, 0));
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "rms", textColor = {52, 64, 140})}));
  end RootMeanSquare;

  block BooleanToReal "One of two numbers, chosen by a Boolean"
    extends Interfaces.SO;
    parameter Real realTrue = 1.0 "Output for true";
    parameter Real realFalse = 0.0 "Output for false";
    BooleanInput u "Input" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  equation
    y = if u then realTrue else realFalse;
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "B > R", textColor = {52, 64, 140})}));
  end BooleanToReal;

  block RealToBoolean "True from a threshold up"
    extends Interfaces.partialBooleanSO;
    parameter Real threshold = 0.5 "Least input that counts as true";
    RealInput u "Input" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  equation
    y = u >= threshold;
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "R > B", textColor = {52, 64, 140})}));
  end RealToBoolean;

  block IntegerToReal "An Integer as a Real"
    extends Interfaces.SO;
    IntegerInput u "Input" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  equation
    y = u;
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "I > R", textColor = {52, 64, 140})}));
  end IntegerToReal;

  block RealToInteger "Rounds to the nearest Integer, halves away from zero"
    extends Interfaces.IntegerSO;
    RealInput u "Input" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  equation
    y = if u > 0 then integer(u + 0.5) else -integer(0.5 - u);
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "R > I", textColor = {52, 64, 140})}));
  end RealToInteger;
end Math;
