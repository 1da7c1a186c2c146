lagrangian TwoLinks "Two positions in, the textbook's equations out"
  import Modelica.Mechanics.MultiBody.Visualizers.Advanced.Shape;

  parameter Real m1(min = 0.2, max = 5) = 2 "Upper mass";
  parameter Real m2(min = 0.2, max = 5) = 1 "Lower mass";
  parameter Real l1(min = 0.3, max = 1.5) = 1 "Upper link";
  parameter Real l2(min = 0.3, max = 1.5) = 0.7 "Lower link";
  parameter Real g(min = 1, max = 20) = 9.81 "Gravity";

  coordinate Real theta1(start = 1.2), theta2(start = 2) "From the vertical";
  Real r1[2] = l1*{sin(theta1), -cos(theta1)};
  Real r2[2] = r1 + l2*{sin(theta2), -cos(theta2)};

  Shape link1(shapeType = "cylinder", lengthDirection = {r1[1], r1[2], 0},
    length = l1, width = 0.02, height = 0.02, color = {130, 140, 155});
  Shape link2(shapeType = "cylinder", r = {r1[1], r1[2], 0},
    lengthDirection = {sin(theta2), -cos(theta2), 0}, length = l2, width = 0.02,
    height = 0.02, color = {130, 140, 155});
  Shape bob1(shapeType = "sphere", r = {r1[1], r1[2], 0},
    r_shape = {-0.09, 0, 0}, length = 0.18, width = 0.18, height = 0.18,
    color = {50, 130, 220});
  Shape bob2(shapeType = "sphere", r = {r2[1], r2[2], 0},
    r_shape = {-0.07, 0, 0}, length = 0.14, width = 0.14, height = 0.14,
    color = {240, 150, 40});
energy
  kinetic m1*der(r1)*der(r1)/2 + m2*der(r2)*der(r2)/2;
  potential m1*g*r1[2] + m2*g*r2[2];

  annotation(experiment(StopTime = 10, Interval = 0.01, Tolerance = 1e-9),
    Documentation(info = "<html>
<p>All that is written here is where the masses are, and what their energies
are. The forces in the links never appear, because they do no work. The rest is
differentiation, which the derivation shows line by line.</p>
<p><b>Try:</b> find the term with cos(θ1 - θ2) that couples the links. Then make
<code>m1</code> large and <code>m2</code> small: which link still feels the
other?</p>
</html>",
      figures = {Figure(title = "Double pendulum by Lagrange", preferred = true, plots = {
        Plot(title = "Angles", curves = {
          Curve(y = theta1),
          Curve(y = theta2)}),
        Plot(title = "Energies", curves = {
          Curve(y = energy.kinetic, legend = "kinetic"),
          Curve(y = energy.potential, legend = "potential"),
          Curve(y = energy.total, legend = "total")})})}));
end TwoLinks;
