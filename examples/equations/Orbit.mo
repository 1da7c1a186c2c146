model Orbit "Kepler's laws from Newton's, in two vector equations"
  import Modelica.Units.SI;

  constant Real mu(unit = "m3/s2") = 3.986e14 "G times the mass of the Earth";
  parameter SI.Length r0(min = 6.6e6, max = 2e7) = 7e6
    "First distance from its centre";
  parameter SI.Velocity v0(min = 6000, max = 11000) = 9000 "First speed";
  SI.Position r[2](start = {r0, 0}, each fixed = true, each nominal = 1e7)
    "Position";
  SI.Velocity v[2](start = {0, v0}, each fixed = true, each nominal = 1e4)
    "Velocity";
  SI.Length distance = sqrt(r*r) "Distance from the centre";
  SI.Velocity speed = sqrt(v*v) "Speed";
equation
  der(r) = v;
  der(v) = -mu/distance^3*r;

  annotation(experiment(StopTime = 30000, Interval = 20, Tolerance = 1e-9),
    Documentation(info = "<html>
<p>Gravity points at the centre and weakens with the square of the distance.
Nothing in the equations mentions an ellipse, but the path is one, and the
satellite hurries where it is low.</p>
<p><b>Try:</b> find the <code>v0</code> that gives a circle. Multiply it by
1.42, and the satellite never returns.</p>
</html>",
      figures = {Figure(title = "A satellite's orbit", preferred = true, plots = {
        Plot(title = "Path", curves = {
          Curve(x = r[1], y = r[2])}),
        Plot(title = "Speed", curves = {
          Curve(y = speed)})})}));
end Orbit;
