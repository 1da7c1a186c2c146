within Modelica.Blocks.Math;
block StandardDeviation "Root mean square distance from the average, since the start"
  extends Interfaces.SISO;
  parameter SI.Time t_eps(min = 100*Modelica.Constants.eps) = 1e-7 "For so long the output is zero";
protected
  Variance variance(t_eps = t_eps, u = u);
equation
  y = sqrt(variance.y);
  annotation(Icon(graphics = {
    Text(extent = {{-84, -42}, {84, 42}}, textString = "σ", textColor = {52, 64, 140})}));
end StandardDeviation;
