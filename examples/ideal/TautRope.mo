model TautRope "A free fall ends in a jerk, and turns into a swing"
  import Modelica.Constants.g_n;
  import Modelica.Units.SI;

  parameter SI.Mass m(min = 0.2, max = 5) = 1 "Mass of the ball";
  parameter SI.Length L = 1 "Length of the rope";
  parameter SI.Position x0(min = 0.05, max = 0.95) = 0.6
    "How far beside the hook it is dropped";
  SI.Position x(start = x0, fixed = true), y(start = 0, fixed = true);
  SI.Velocity vx(start = 0, fixed = true), vy(start = 0, fixed = true);
  SI.Force F "Tension";
  SI.Energy energy = m*(vx^2 + vy^2)/2 + m*g_n*y;
  Boolean taut(start = false, fixed = true);
equation
  der(x) = vx;
  der(y) = vy;
  m*der(vx) = -F*x/L;
  m*der(vy) = -F*y/L - m*g_n;
  when x^2 + y^2 >= L^2 then
    taut = true;
  end when;
  if pre(taut) then
    x^2 + y^2 = L^2;
  else
    F = 0;
  end if;

  annotation(experiment(StopTime = 3, Interval = 0.005),
    Documentation(info = "<html>
<p>The ball falls freely until its rope is straight. From then on it must stay
on a circle, so its speed along the rope has to vanish at once. An impulse of
tension does that, and leaves the speed across the rope as it was.</p>
<p>The ball keeps the share (x0/L)<sup>2</sup> of its kinetic energy, and swings
on as a pendulum.</p>
<p><b>Try:</b> move <code>x0</code> towards 0 and towards <code>L</code>. Where
is the jerk hardest?</p>
</html>",
      figures = {Figure(title = "Taut rope", preferred = true, plots = {
        Plot(title = "Path", curves = {
          Curve(x = x, y = y)}),
        Plot(title = "Tension", curves = {
          Curve(y = F)}),
        Plot(title = "Energy", curves = {
          Curve(y = energy)})})}));
end TautRope;
