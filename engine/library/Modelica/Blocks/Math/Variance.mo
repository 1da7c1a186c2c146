within Modelica.Blocks.Math;
block Variance "Mean square distance from the average, since the start"
  extends Interfaces.SISO;
  parameter SI.Time t_eps(min = 100*Modelica.Constants.eps) = 1e-7 "For so long the output is zero";
protected
  parameter SI.Time begin(fixed = false);
  ContinuousMean mean(t_eps = t_eps, u = u);
  Real spread(start = 0, fixed = true) "Welford's sum of squares, which does not cancel as u^2 - mean^2 would";
initial equation
  begin = time;
equation
  der(spread) = (u - mean.y)^2;
  y = max(spread, 0)/max(time - begin, t_eps);
  annotation(Icon(graphics = {
    Text(extent = {{-84, -42}, {84, 42}}, textString = "σ²", textColor = {52, 64, 140})}));
end Variance;
