within Modelica.Blocks.Continuous;
block LowpassButterworth "A low-pass filter whose gain is as flat as its order allows"
  extends Interfaces.SISO;
  parameter Integer n(min = 1) = 2 "Order";
  parameter SI.Frequency f(start = 1) "Half-power frequency";
  parameter Init initType = Init.NoInit "How it starts" annotation(Evaluate = true);
  parameter Real x1_start[div(n, 2)] = zeros(div(n, 2)) "First values of x1";
  parameter Real x2_start[div(n, 2)] = zeros(div(n, 2)) "First values of x2";
  parameter Real xr_start = 0 "First value of xr";
  parameter Real y_start = 0 "First output";
  output Real x1[div(n, 2)](start = x1_start) "The signal after each pair of poles";
  output Real x2[div(n, 2)](start = x2_start) "Its rate";
  output Real xr(start = xr_start) "The signal after the real pole of an odd order";
protected
  parameter Integer pairs = div(n, 2);
  parameter Boolean odd = n > 2*pairs;
  parameter SI.AngularFrequency w = 2*pi*f;
  Real stage[pairs + 1] = cat(1, {u}, x1);
initial equation
  if initType == Init.InitialState then
    x1 = x1_start;
    x2 = x2_start;
    if odd then
      xr = xr_start;
    end if;
  elseif initType <> Init.NoInit then
    x2 = zeros(pairs);
    x1[1:div(n - 1, 2)] = fill(u, div(n - 1, 2));
    y = if initType == Init.SteadyState then u else y_start;
  end if;
equation
  for k in 1:pairs loop
    der(x1[k]) = x2[k];
    der(x2[k]) = w^2*(stage[k] - x1[k]) - 2*w*sin(pi*(2*k - 1)/(2*n))*x2[k];
  end for;
  if odd then
    der(xr) = w*(stage[pairs + 1] - xr);
  else
    xr = 0;
  end if;
  y = if odd then xr else stage[pairs + 1];
  annotation(Icon(graphics = {
    Line(points = {{-76, 76}, {-76, -64}, {80, -64}}, color = {150, 158, 170}),
    Line(points = {{-76, 45}, {15, 45}, {55, -64}}, color = {52, 64, 140}, thickness = 0.5, smooth = Smooth.Bezier),
    Text(extent = {{-150, -136}, {150, -108}}, textString = "f=%f", textColor = {96, 108, 126})}));
end LowpassButterworth;
