lagrangian BeadOnWire "A constraint, and the multiplier that enforces it"
  parameter Real a(min = 0.1, max = 3) = 1 "Curvature of the wire";
  parameter Real m(min = 0.1, max = 2) = 0.5 "Mass of the bead";
  parameter Real g(min = 1, max = 20) = 9.81 "Gravity";

  coordinate Real x(start = 1), y(start = a);
energy
  kinetic m*(der(x)^2 + der(y)^2)/2;
  potential m*g*y;
  constraint y = a*x^2;

  annotation(experiment(StopTime = 6, Interval = 0.01, Tolerance = 1e-8),
    Documentation(info = "<html>
<p>One coordinate would do for this bead. Using two and a constraint costs an
extra unknown, the multiplier, and buys something: the multiplier is the upward
force of the wire, which the shorter way hides.</p>
<p><b>Try:</b> show that at the bottom it is m g (1 + 4 a²), and check that for
another <code>a</code>.</p>
</html>",
      figures = {Figure(title = "Bead on a parabola", preferred = true, plots = {
        Plot(title = "Position", curves = {
          Curve(y = x),
          Curve(y = y)}),
        Plot(title = "Upward force of the wire", curves = {
          Curve(y = energy.multiplier[1])})})}));
end BeadOnWire;
