lagrangian CartPole "A falling pole shoves its cart aside"
  import Modelica.Mechanics.MultiBody.Visualizers.Advanced.Shape;

  parameter Real M(min = 0.2, max = 5) = 1 "Mass of the cart";
  parameter Real m(min = 0.1, max = 2) = 0.5 "Mass of the ball";
  parameter Real l(min = 0.3, max = 1) = 0.6 "Length of the pole";
  parameter Real b(min = 0, max = 0.2) = 0.02 "Friction in the hinge";
  parameter Real F(min = -0.2, max = 0.2) = 0 "Push on the cart";
  parameter Real g(min = 1, max = 20) = 9.81 "Gravity";

  coordinate Real x "Position of the cart";
  coordinate Real theta(start = 0.1) "Lean of the pole";
  Real r[2] = {x + l*sin(theta), l*cos(theta)} "The ball";

  Shape rail(r = {-0.7, -0.065, 0}, length = 1.4, width = 0.03, height = 0.08,
    color = {130, 140, 155});
  Shape cart(r = {x - 0.13, 0, 0}, length = 0.26, width = 0.1, height = 0.12,
    color = {50, 130, 220});
  Shape pole(shapeType = "cylinder", r = {x, 0, 0.1},
    lengthDirection = {sin(theta), cos(theta), 0}, length = l, width = 0.02,
    height = 0.02, color = {130, 140, 155});
  Shape ball(shapeType = "sphere", r = {r[1], r[2], 0.1},
    r_shape = {-0.05, 0, 0}, length = 0.1, width = 0.1, height = 0.1,
    color = {240, 150, 40});
energy
  kinetic M*der(x)^2/2 + m*der(r)*der(r)/2;
  potential m*g*r[2];
  dissipation b*der(theta)^2/2;
  force F on x;

  annotation(experiment(StopTime = 10, Interval = 0.01, Tolerance = 1e-8),
    Documentation(info = "<html>
<p>The energies depend on the cart's speed but not on its position. Without a
push, the momentum that belongs to <code>x</code> is therefore conserved, and
the centre of mass moves only up and down.</p>
<p><b>Try:</b> find that momentum in the derivation. Then lighten the cart and
watch the ball's path straighten.</p>
</html>",
      figures = {Figure(title = "Cart and pole by Lagrange", preferred = true, plots = {
        Plot(title = "Cart", curves = {
          Curve(y = x)}),
        Plot(title = "Path of the ball", curves = {
          Curve(x = r[1], y = r[2])})})}));
end CartPole;
