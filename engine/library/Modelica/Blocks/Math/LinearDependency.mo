within Modelica.Blocks.Math;
block LinearDependency "A constant plus a weighted sum of two signals"
  extends Interfaces.SI2SO;
  parameter Real y0 = 0 "Output when both inputs are zero";
  parameter Real k1 = 0 "Weight of u1";
  parameter Real k2 = 0 "Weight of u2";
equation
  y = y0 + k1*u1 + k2*u2;
  annotation(Icon(graphics = {
    Text(extent = {{-84, -42}, {84, 42}}, textString = "y0 + k u", textColor = {52, 64, 140})}));
end LinearDependency;
