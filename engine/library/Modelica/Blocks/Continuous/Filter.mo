within Modelica.Blocks.Continuous;
block Filter "A low-pass, high-pass, band-pass or band-stop filter of any order"
  extends Interfaces.SISO;
  import Modelica.Blocks.Types.{AnalogFilter, FilterType};
  parameter AnalogFilter analogFilter = AnalogFilter.CriticalDamping "Where its poles lie" annotation(Evaluate = true);
  parameter FilterType filterType = FilterType.LowPass "Which frequencies it lets through" annotation(Evaluate = true);
  parameter Integer order(min = 1) = 2 "Order, which is doubled for a band";
  parameter SI.Frequency f_cut "Cut-off frequency, or upper edge of the band";
  parameter SI.Frequency f_min = 0 "Lower edge of the band";
  parameter Real gain = 1.0 "Gain in the pass band";
  parameter Real A_ripple(unit = "dB") = 0.5 "Ripple in the pass band of a Chebyshev filter";
  parameter Boolean normalized = true "Whether the gain is 3 dB down at the cut-off frequency";
  parameter Init init = Init.SteadyState "How it starts; InitialState is at rest" annotation(Evaluate = true);
  parameter Real y_start = 0 "First output";
  parameter Real u_nominal = 1.0 "Usual size of the input";
protected
  parameter Boolean band = filterType == FilterType.BandPass or filterType == FilterType.BandStop;
  parameter Integer reals = if analogFilter == AnalogFilter.CriticalDamping then order else mod(order, 2);
  parameter Integer lags = if band then 0 else reals "Sections of first order";
  parameter Integer n = if band then order else div(order + reals, 2) "All sections";
  parameter Real s[n, 5] = Internal.sections(Internal.prototype(analogFilter, order, reals, A_ripple, normalized),
    reals, n, filterType, 2*pi*f_min, 2*pi*f_cut);
  Real q[n](each start = 0, each nominal = u_nominal) "Each section's input over its denominator";
  Real r[n - lags](each start = 0, each nominal = u_nominal) "Rate of q over the section's frequency";
  Real stage[n + 1] "The input, and the signal after each section";
initial equation
  assert(f_cut > 0 and (not band or f_min > 0 and f_min < f_cut),
    "f_cut must be positive, and a band needs an f_min between 0 and f_cut");
  if init == Init.InitialState then
    q = zeros(n);
    r = zeros(n - lags);
  elseif init == Init.SteadyState then
    q = stage[1:n];
    r = zeros(n - lags);
  elseif init == Init.InitialOutput then
    q[1:n - 1] = stage[1:n - 1];
    r[1:n - lags - 1] = zeros(max(n - lags - 1, 0));
    y = y_start;
    if n > lags then
      stage[n] - q[n] = s[n, 2]/2*r[n - lags];
    end if;
  end if;
equation
  stage[1] = u;
  for k in 1:lags loop
    der(q[k]) = s[k, 1]*(stage[k] - q[k]);
    stage[k + 1] = if filterType == FilterType.LowPass then q[k] else stage[k] - q[k];
  end for;
  for k in lags + 1:n loop
    der(q[k]) = s[k, 1]*r[k - lags];
    der(r[k - lags]) = s[k, 1]*(stage[k] - q[k] - s[k, 2]*r[k - lags]);
    // A low pass or band pass does not depend on its input directly, so it may close a loop.
    stage[k + 1] = s[k, 3]*q[k] + s[k, 4]*r[k - lags] + (if filterType == FilterType.LowPass
      or filterType == FilterType.BandPass then 0 else s[k, 5]*(stage[k] - q[k] - s[k, 2]*r[k - lags]));
  end for;
  y = gain*stage[n + 1];
  annotation(Icon(graphics = {
    Line(points = {{-76, 76}, {-76, -64}, {80, -64}}, color = {150, 158, 170}),
    Line(points = {{-76, 20}, {15, 20}, {55, -64}}, color = {52, 64, 140}, thickness = 0.5, smooth = Smooth.Bezier),
    Text(extent = {{-70, 40}, {90, 84}}, textString = "%filterType", textColor = {52, 64, 140}),
    Text(extent = {{-150, -136}, {150, -108}}, textString = "f_cut=%f_cut", textColor = {96, 108, 126})}));
end Filter;
