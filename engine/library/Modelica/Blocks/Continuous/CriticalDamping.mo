within Modelica.Blocks.Continuous;
block CriticalDamping "A low-pass filter of equal lags, which never overshoots"
  extends Interfaces.SISO;
  parameter Integer n = 2 "Number of lags";
  parameter SI.Frequency f(start = 1) "Cut-off frequency";
  parameter Boolean normalized = true "Whether f is the half-power point of the whole filter rather than of each lag";
  parameter Init initType = Init.NoInit "How it starts" annotation(Evaluate = true);
  parameter Real x_start[n] = zeros(n) "First states";
  parameter Real y_start = 0 "First output";
  output Real x[n](start = x_start) "The signal after each lag";
protected
  parameter SI.Time lag = (if normalized then sqrt(2^(1/n) - 1) else 1)/(2*pi*f);
initial equation
  if initType == Init.SteadyState then
    x = fill(u, n);
  elseif initType == Init.InitialState then
    x = x_start;
  elseif initType == Init.InitialOutput then
    x = cat(1, fill(u, n - 1), {y_start});
  end if;
equation
  lag*der(x) + x = cat(1, {u}, x[1:n - 1]);
  y = x[n];
  annotation(Icon(graphics = {
    Line(points = {{-76, 76}, {-76, -64}, {80, -64}}, color = {150, 158, 170}),
    Line(points = {{-76, -64}, {-45, -64}, {-5, 50}, {76, 50}}, color = {52, 64, 140}, thickness = 0.5,
      smooth = Smooth.Bezier),
    Text(extent = {{-150, -136}, {150, -108}}, textString = "f=%f", textColor = {96, 108, 126})}));
end CriticalDamping;
