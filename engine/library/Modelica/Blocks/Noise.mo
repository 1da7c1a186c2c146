within Modelica.Blocks;
package Noise "Random signals that repeat from run to run"
  extends Modelica.Icons.Package;

  model GlobalSeed "Settings that all noise in a model shares; declare it as inner globalSeed"
    parameter Boolean enableNoise = true "Whether there is any noise";
    parameter Boolean useAutomaticSeed = false "Whether the engine picks the seed";
    parameter Integer fixedSeed = 67867967 "The seed otherwise";
    final parameter Integer seed = if useAutomaticSeed then anySeed() else fixedSeed "The seed in use";
    annotation(defaultComponentName = "globalSeed", defaultComponentPrefixes = "inner", Icon(graphics = {
      Rectangle(extent = {{-80, -80}, {80, 80}}, lineColor = {52, 64, 140}, fillColor = {243, 245, 253},
        fillPattern = FillPattern.Solid, radius = 24),
      Ellipse(extent = {{-55, 25}, {-25, 55}}, lineColor = {52, 64, 140}, fillColor = {52, 64, 140},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{-15, -15}, {15, 15}}, lineColor = {52, 64, 140}, fillColor = {52, 64, 140},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{25, -55}, {55, -25}}, lineColor = {52, 64, 140}, fillColor = {52, 64, 140},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 88}, {150, 124}}, textString = "%name", textColor = {45, 55, 72})}));
  end GlobalSeed;

  block UniformNoise "Samples spread evenly between two values"
    extends Sampled;
    parameter Real y_min(start = 0) "Least value";
    parameter Real y_max(start = 1) "Greatest value";
  equation
    drawn = y_min + (y_max - y_min)*share;
    annotation(Icon(graphics = {
      Text(extent = {{-150, -136}, {150, -108}}, textString = "%y_min to %y_max", textColor = {96, 108, 126})}));
  end UniformNoise;

  block NormalNoise "Samples from a normal distribution"
    extends Sampled;
    parameter Real mu = 0 "Mean";
    parameter Real sigma(start = 1) "Standard deviation";
  equation
    drawn = mu + sigma*quantile(share);
    annotation(Icon(graphics = {
      Text(extent = {{-150, -136}, {150, -108}}, textString = "sigma=%sigma", textColor = {96, 108, 126})}));
  end NormalNoise;

  block TruncatedNormalNoise "Samples from the part of a normal distribution between two values"
    extends Sampled;
    parameter Real y_min(start = 0) "Least value";
    parameter Real y_max(start = 1) "Greatest value";
    parameter Real mu = (y_max + y_min)/2 "Mean of the whole distribution";
    parameter Real sigma = (y_max - y_min)/6 "Its standard deviation";
  equation
    drawn = max(y_min, min(y_max, mu + sigma*quantile((1 - share)*below((y_min - mu)/sigma) + share*below((y_max
      - mu)/sigma))));
    annotation(Icon(graphics = {
      Line(points = {{-76, 68}, {76, 68}}, color = {150, 158, 170}),
      Line(points = {{-76, -68}, {76, -68}}, color = {150, 158, 170})}));
  end TruncatedNormalNoise;

  block BandLimitedWhiteNoise "Samples that imitate white noise of a given power"
    extends Sampled;
    parameter Real noisePower = 1 "Power per unit of frequency";
  equation
    drawn = sqrt(noisePower/samplePeriod)*quantile(share);
    annotation(Icon(graphics = {
      Text(extent = {{-150, -136}, {150, -108}}, textString = "power=%noisePower", textColor = {96, 108, 126})}));
  end BandLimitedWhiteNoise;

protected
  partial block Sampled "Draws a number at equal intervals with Vigna's xorshift128+, and holds it"
    extends Interfaces.SO;
    parameter SI.Period samplePeriod(start = 0.01) "Time between samples";
    parameter SI.Time startTime = 0.0 "Time of the first sample";
    parameter Boolean enableNoise = globalSeed.enableNoise "Whether there is any noise";
    parameter Real y_off = 0.0 "Output while there is none";
    parameter Boolean useGlobalSeed = true "Whether the model's seed counts as well as its own";
    parameter Boolean useAutomaticLocalSeed = true "Whether its own seed comes from its name";
    parameter Integer fixedLocalSeed = 1 "Its own seed otherwise";
    final parameter Integer localSeed = if useAutomaticLocalSeed
      then Modelica.Utilities.Strings.hashString(getInstanceName()) else fixedLocalSeed "Its own seed in use";
  protected
    outer GlobalSeed globalSeed;
    Integer state[4];
    discrete Real share "Even between 0 and 1";
    Real drawn "The same, in the block's distribution";
  initial equation
    pre(state) = firstState(localSeed, if useGlobalSeed then globalSeed.seed else 0);
    share = draw(pre(state));
  equation
    when sample(startTime, samplePeriod) then
      (share, state) = draw(pre(state));
    end when;
    y = if enableNoise and globalSeed.enableNoise and time >= startTime then drawn else y_off;
    annotation(Icon(graphics = {
      Line(points = {{-76, -10}, {-60, 35}, {-46, -45}, {-30, 60}, {-15, -20}, {0, 15}, {15, -60}, {30, 40}, {46, -30},
        {60, 25}, {76, -5}}, color = {52, 64, 140}, thickness = 0.5)}));
  end Sampled;

  function draw "One step of xorshift128+"
    input Integer state[4];
    output Real share;
    output Integer next[4];
  external "C" ModelicaRandom_xorshift128plus(state, next, share);
  end draw;

  function stir "One step of xorshift64*"
    input Integer state[2];
    output Integer next[2];
    output Real share;
  external "C" ModelicaRandom_xorshift64star(state, next, share);
  end stir;

  function firstState "Spreads two seeds over a state, so that a model has the same noise as on the full library"
    input Integer own, shared;
    output Integer state[4];
  protected
    Integer words[2] = {if own == 0 and shared == 0 then 126247697 else own, shared};
  algorithm
    for k in 1:10 loop
      words := stir(words);
    end for;
    state := cat(1, words, stir(words));
  end firstState;

  impure function anySeed "A seed of the engine's choice"
    output Integer seed;
  external "C" seed = ModelicaRandom_automaticGlobalSeed(0.0);
  end anySeed;

  function erfc "The complementary error function"
    input Real x;
    output Real y;
  external "C" y = erfc(x);
  end erfc;

  function below "The share of the standard normal distribution that lies below x"
    input Real x;
    output Real share;
  algorithm
    share := erfc(-x/sqrt(2))/2;
  end below;

  function quantile "The inverse of below, by Newton's method on its logarithm, which is concave"
    input Real share;
    output Real x;
  protected
    Real tail = max(min(share, 1 - share), 1e-300);
  algorithm
    x := -sqrt(-2*log(tail));
    for step in 1:7 loop
      x := x - log(below(x)/tail)*below(x)*sqrt(2*pi)*exp(x^2/2);
    end for;
    x := if share > 0.5 then -x else x;
  end quantile;
end Noise;
