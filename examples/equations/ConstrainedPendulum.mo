model ConstrainedPendulum "A constraint that the compiler has to differentiate"
  import Modelica.Constants.g_n;
  import Modelica.Units.SI;

  parameter SI.Length L(min = 0.2, max = 3) = 1 "Length of the rod";
  parameter SI.Mass m(min = 0.1, max = 5) = 1 "Mass of the bob";
  parameter SI.Velocity push(min = 0, max = 8) = 5 "Speed at the bottom";
  SI.Position x(start = 0, fixed = true), y(start = -L) "The bob";
  SI.Velocity vx(start = push, fixed = true), vy "Its velocity";
  SI.Force tension "Pull of the rod";
equation
  der(x) = vx;
  der(y) = vy;
  m*der(vx) = -tension*x/L;
  m*der(vy) = -tension*y/L - m*g_n;
  x^2 + y^2 = L^2;

  annotation(experiment(StopTime = 6, Interval = 0.01, Tolerance = 1e-8),
    Documentation(info = "<html>
<p>No equation says what the tension is. It is whatever keeps the bob on its
circle, and to find it the compiler differentiates the last equation twice. Of
four variables under <code>der</code>, only two remain as states.</p>
<p>Near the bottom x fixes y, and near the sides y fixes x, so the choice of
states changes as the bob swings.</p>
<p><b>Try:</b> raise <code>push</code> until the bob goes over the top. At what
speed would a string stay taut all the way?</p>
</html>",
      figures = {Figure(title = "Pendulum in x and y", preferred = true, plots = {
        Plot(title = "Position", curves = {
          Curve(y = x),
          Curve(y = y)}),
        Plot(title = "Tension", curves = {
          Curve(y = tension)})})}));
end ConstrainedPendulum;
