within Modelica.Blocks;
package Discrete "Blocks that act at sample times"
  extends Modelica.Icons.Package;

  block Sampler "Reads a signal at equal intervals"
    extends Interfaces.DiscreteSISO;
  equation
    when {initial(), sampleTrigger} then
      y = if time < startTime then pre(y) else u;
    end when;
    annotation(Icon(graphics = {
      Line(points = {{-85, 0}, {-40, 0}, {30, 45}}, color = {52, 64, 140}, thickness = 0.5),
      Line(points = {{40, 0}, {85, 0}}, color = {52, 64, 140}, thickness = 0.5),
      Ellipse(extent = {{-48, -8}, {-32, 8}}, lineColor = {52, 64, 140}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{32, -8}, {48, 8}}, lineColor = {52, 64, 140}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid)}));
  end Sampler;

  block ZeroOrderHold "Reads a signal at equal intervals and holds it; it may close a feedback loop"
    extends Interfaces.DiscreteSISO;
    output Real ySample(start = 0, fixed = true) "The last sample";
  equation
    when {initial(), sampleTrigger} then
      ySample = if time < startTime then pre(ySample) else u;
    end when;
    y = pre(ySample);
    annotation(Icon(graphics = {
      Line(points = {{-76, -50}, {-45, -50}, {-45, 10}, {-15, 10}, {-15, 55}, {15, 55}, {15, 30}, {45, 30}, {45, -15},
        {76, -15}}, color = {52, 64, 140}, thickness = 0.5)}));
  end ZeroOrderHold;

  block UnitDelay "Gives at each sample the value that a sampled input had before it"
    extends Interfaces.DiscreteSISO;
    parameter Real y_start = 0 "Output until then";
  initial equation
    pre(y) = y_start;
  equation
    when sampleTrigger then
      y = pre(u);
    end when;
    annotation(Icon(graphics = {
      Text(extent = {{-80, 6}, {80, 62}}, textString = "1", textColor = {52, 64, 140}),
      Line(points = {{-70, 0}, {70, 0}}, color = {52, 64, 140}),
      Text(extent = {{-80, -62}, {80, -6}}, textString = "z", textColor = {52, 64, 140})}));
  end UnitDelay;

  block TransferFunction "A ratio of polynomials in z"
    extends Interfaces.DiscreteSISO;
    parameter Real b[:] = {1} "Numerator, highest power of z first";
    parameter Real a[:] = {1} "Denominator, highest power of z first";
    output Real x[size(a, 1) - 1](each start = 0, each fixed = true) "Past values of u/a(z), latest first";
  protected
    parameter Integer n = size(a, 1) - 1;
    discrete Real chain[n + 1](each start = 0, each fixed = true) "The present value, then the past ones";
  initial equation
    pre(y) = 0;
  equation
    when sampleTrigger then
      chain = cat(1, {(u - sum(a[2:n + 1] .* pre(x)))/a[1]}, pre(x));
      x = chain[1:n];
      y = b*chain[n + 2 - size(b, 1):n + 1];
    end when;
    annotation(Icon(graphics = {
      Text(extent = {{-80, 6}, {80, 62}}, textString = "b(z)", textColor = {52, 64, 140}),
      Line(points = {{-70, 0}, {70, 0}}, color = {52, 64, 140}),
      Text(extent = {{-80, -62}, {80, -6}}, textString = "a(z)", textColor = {52, 64, 140})}));
  end TransferFunction;

  block TriggeredSampler "Reads a signal whenever a Boolean turns true"
    extends Icons.DiscreteBlock;
    parameter Real y_start = 0 "Output until the first time";
    RealInput u "Input" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
    RealOutput y "Output" annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
    BooleanInput trigger "When to read"
      annotation(Placement(transformation(origin = {0, -118}, extent = {{-20, -20}, {20, 20}}, rotation = 90)));
  initial equation
    pre(y) = y_start;
  equation
    when trigger then
      y = u;
    end when;
    annotation(Icon(graphics = {
      Line(points = {{-85, 0}, {-40, 0}, {30, 45}}, color = {52, 64, 140}, thickness = 0.5),
      Line(points = {{40, 0}, {85, 0}}, color = {52, 64, 140}, thickness = 0.5),
      Ellipse(extent = {{-48, -8}, {-32, 8}}, lineColor = {52, 64, 140}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{32, -8}, {48, 8}}, lineColor = {52, 64, 140}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid),
      Line(points = {{0, -100}, {0, 22}}, color = {186, 60, 160}, pattern = LinePattern.Dash)}));
  end TriggeredSampler;
end Discrete;
