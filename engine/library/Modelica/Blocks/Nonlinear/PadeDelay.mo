within Modelica.Blocks.Nonlinear;
block PadeDelay "A ratio of polynomials that imitates a delay"
  extends Interfaces.SISO;
  parameter SI.Time delayTime(start = 1) "The delay";
  parameter Integer n(min = 1) = 1 "Degree of the denominator";
  parameter Integer m(min = 1, max = n) = n "Degree of the numerator";
  parameter Boolean balance = false "Accepted for compatibility; it always starts in a steady state";
protected
  parameter Real a[n + 1] = {product((n - j)/((j + 1)*(m + n - j)) for j in 0:k - 1) for k in 0:n};
  parameter Real b[m + 1] = {product((j - m)/((j + 1)*(m + n - j)) for j in 0:k - 1) for k in 0:m};
  Real q[n](each start = 0) "The input over the denominator, and its derivatives with time counted in delays";
  Real chain[n + 1] = cat(1, q, {(u - a[1:n]*q)/a[n + 1]});
initial equation
  q = cat(1, {u}, zeros(n - 1));
equation
  delayTime*der(q) = chain[2:n + 1];
  y = b*chain[1:m + 1];
  annotation(Icon(graphics = {
    Line(points = {{-76, -40}, {-40, -40}, {-40, 50}, {76, 50}}, color = {150, 158, 170}),
    Line(points = {{-40, -40}, {-25, -80}, {5, -20}, {25, 50}, {76, 50}}, color = {52, 64, 140}, thickness = 0.5,
      smooth = Smooth.Bezier),
    Text(extent = {{-150, -136}, {150, -108}}, textString = "%delayTime", textColor = {96, 108, 126})}));
end PadeDelay;
