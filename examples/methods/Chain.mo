lagrangian Chain "Any number of links, in one loop"
  import Modelica.Mechanics.MultiBody.Visualizers.Advanced.Shape;

  parameter Integer n(min = 2, max = 12) = 6 "Number of links";
  parameter Real m = 0.1 "Mass of each";
  parameter Real l(min = 0.1, max = 0.4) = 0.2 "Length of each";
  parameter Real b(min = 0, max = 0.01) = 0.001 "Drag on each";
  parameter Real g(min = 1, max = 20) = 9.81 "Gravity";

  coordinate Real theta[n](each start = 1.3) "From the vertical";
  Real x[n] = {l*sum(sin(theta[j]) for j in 1:i) for i in 1:n};
  Real y[n] = {-l*sum(cos(theta[j]) for j in 1:i) for i in 1:n};
  Real tip[2] = {x[n], y[n]};

  Shape link[n](each shapeType = "cylinder", r = {{x[i], y[i], 0} for i in 1:n},
    lengthDirection = {{-sin(theta[i]), cos(theta[i]), 0} for i in 1:n},
    each length = l, each width = 0.015, each height = 0.015,
    each color = {130, 140, 155});
  Shape bead[n](each shapeType = "sphere",
    r = {{x[i] - 0.03, y[i], 0} for i in 1:n}, each length = 0.06,
    each width = 0.06, each height = 0.06, each color = {240, 150, 40});
energy
  for i in 1:n loop
    kinetic m*(der(x[i])^2 + der(y[i])^2)/2;
    potential m*g*y[i];
    dissipation b*der(theta[i])^2/2;
  end for;

  annotation(experiment(StopTime = 6, Interval = 0.01, Tolerance = 1e-8),
    Documentation(info = "<html>
<p>Energies add up, so a loop can state them link by link. The equations of
motion grow with the square of <code>n</code>, and nobody has to write them
down.</p>
<p><b>Try:</b> set <code>n</code> to 2 and read the derivation, then to 12 and
watch the tip crack like a whip.</p>
</html>",
      figures = {Figure(title = "A falling chain", preferred = true, plots = {
        Plot(title = "Path of the tip", curves = {
          Curve(x = tip[1], y = tip[2])}),
        Plot(title = "Energy", curves = {
          Curve(y = energy.total)})})}));
end Chain;
