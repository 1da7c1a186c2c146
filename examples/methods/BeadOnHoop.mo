lagrangian BeadOnHoop "Above one speed, the bottom stops being stable"
  import Modelica.Mechanics.MultiBody.Visualizers.Advanced.Shape;

  parameter Real Omega(min = 0, max = 10) = 6 "Speed of the hoop";
  parameter Real R(min = 0.2, max = 1) = 0.5 "Its radius";
  parameter Real m(min = 0.02, max = 0.5) = 0.1 "Mass of the bead";
  parameter Real b(min = 0, max = 0.1) = 0.02 "Friction along the wire";
  parameter Real g(min = 1, max = 20) = 9.81 "Gravity";

  coordinate Real theta(start = 0.02) "Angle from the bottom";
  Real r[3] = R*{sin(theta)*cos(Omega*time), -cos(theta),
    sin(theta)*sin(Omega*time)};

  Real normal[3] = {-sin(Omega*time), 0, cos(Omega*time)};
  Shape hoop(shapeType = "pipe", r = -0.01*normal, lengthDirection = normal,
    length = 0.02, width = 2.04*R, height = 2.04*R, extra = 0.96,
    color = {50, 130, 220});
  Shape spindle(shapeType = "cylinder", r = {0, -1.4*R, 0},
    lengthDirection = {0, 1, 0}, length = 0.4*R, width = 0.03, height = 0.03,
    color = {130, 140, 155});
  Shape bead(shapeType = "sphere", r = r, r_shape = {-0.05, 0, 0}, length = 0.1,
    width = 0.1, height = 0.1, color = {240, 150, 40});
energy
  kinetic m*der(r)*der(r)/2;
  potential m*g*r[2];
  dissipation b*der(theta)^2/2;

  annotation(experiment(StopTime = 20, Interval = 0.01, Tolerance = 1e-8),
    Documentation(info = "<html>
<p>The hoop is driven, so the bead's position depends on time as well as on its
one coordinate. The centrifugal term is not put in by hand: it falls out of the
kinetic energy.</p>
<p>Once Ω² exceeds g/R, the bead leaves the bottom and settles where cos θ =
g/(R Ω²).</p>
<p><b>Try:</b> lower <code>Omega</code> through 4.43 and watch the resting angle
shrink to nothing.</p>
</html>",
      figures = {Figure(title = "Bead on a spinning hoop", preferred = true, plots = {
        Plot(title = "Angle", curves = {
          Curve(y = theta)})})}));
end BeadOnHoop;
