model VanDerPol "A limit cycle, from gentle to stiff"
  parameter Real mu(min = 0, max = 20) = 3 "Strength of the nonlinear damping";
  parameter Real x0(min = 0.01, max = 4) = 0.1 "Where it starts";
  Real x(start = x0, fixed = true) "Displacement";
  Real v(start = 0, fixed = true) "Its rate";
equation
  der(x) = v;
  der(v) = mu*(1 - x^2)*v - x;

  annotation(experiment(StopTime = 50, Interval = 0.02, Tolerance = 1e-8),
    Documentation(info = "<html>
<p>The damping is negative for small swings and positive for large ones, so
every start leads to the same cycle, with an amplitude near 2. Clocks and hearts
keep time in this way.</p>
<p>For large <code>mu</code> the motion creeps and then jumps. Such a mix of
slow and fast is called stiff, and it is what implicit solvers are for.</p>
<p><b>Try:</b> move <code>x0</code> and see the cycle stay put. Then raise
<code>mu</code> to 20.</p>
</html>",
      figures = {Figure(title = "Van der Pol oscillator", preferred = true, plots = {
        Plot(title = "Displacement", curves = {
          Curve(y = x)}),
        Plot(title = "Phase plane", curves = {
          Curve(x = x, y = v)})})}));
end VanDerPol;
