model Lorenz "Two almost equal starts with different futures"
  parameter Real sigma(min = 1, max = 20) = 10 "Viscosity over heat conduction";
  parameter Real rho(min = 0.5, max = 50) = 28 "Strength of the heating";
  parameter Real beta(min = 0.5, max = 5) = 8/3
    "Proportions of the convection cell";
  parameter Real nudge(min = 0, max = 0.1) = 0.01
    "How differently the twin starts";
  Real x[2](start = {-5, -5 + nudge}, each fixed = true) "Speed of the roll";
  Real y[2](each start = -7, each fixed = true)
    "Temperature difference across it";
  Real z[2](each start = 20, each fixed = true) "Distortion of the profile";
equation
  der(x) = sigma*(y - x);
  der(y) = x .* (fill(rho, 2) - z) - y;
  der(z) = x .* y - beta*z;

  annotation(experiment(StopTime = 35, Interval = 0.005, Tolerance = 1e-10),
    Documentation(info = "<html>
<p>A layer of fluid heated from below rolls one way, then the other, without
ever repeating itself. Each variable is a vector of two, so the same equations
run twice, from starts that differ by <code>nudge</code>.</p>
<p>The difference grows about tenfold in every 2.5 units of time. That is why
weather forecasts reach only so far.</p>
<p>The solver's own tiny errors grow in just the same way. Orrery checks every
run against a finer one, and where even the finest disagree, the chart is
shaded. There the curves are still typical of the attractor, but they are no
longer the ones that follow from these starts.</p>
<p><b>Try:</b> make <code>nudge</code> ten times smaller. How much longer do the
twins agree? Then lower <code>rho</code> to 14, and the shading goes.</p>
</html>",
      figures = {Figure(title = "Lorenz attractor", preferred = true, plots = {
        Plot(title = "The twins", curves = {
          Curve(y = x[1], legend = "first"),
          Curve(y = x[2], legend = "nudged")}),
        Plot(title = "The attractor", curves = {
          Curve(x = x[1], y = z[1])})})}));
end Lorenz;
