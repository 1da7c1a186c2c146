within Modelica.Blocks.Math;
block RectifiedMean "Average magnitude over each period, held through the next"
  extends Interfaces.SISO;
  parameter SI.Frequency f(start = 50) "Periods per second";
  parameter Real x0 = 0 "First value of the integral";
  parameter Real y0(min = 0) = 0 "Output during the first period";
protected
  Mean mean(f = f, x0 = x0, y0 = y0, u = abs(u));
equation
  y = mean.y;
  annotation(Icon(graphics = {
    Text(extent = {{-84, -42}, {84, 42}}, textString = "mean |u|", textColor = {52, 64, 140})}));
end RectifiedMean;
