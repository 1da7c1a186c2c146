model BouncingBall "Impacts that come ever faster, until the ball rests"
  import Modelica.Constants.g_n;
  import Modelica.Units.SI;

  parameter SI.Height h0(min = 0.2, max = 5) = 2 "Height of the drop";
  parameter Real e(min = 0, max = 0.95) = 0.8
    "Share of the speed kept in a bounce";
  parameter SI.Velocity v_rest(min = 0.005, max = 1) = 0.05 "Slowest rebound";
  SI.Position h(start = h0, fixed = true) "Height";
  SI.Velocity v(start = 0, fixed = true) "Upward speed";
  Boolean resting(start = false, fixed = true) "Whether it has stopped";
equation
  der(h) = v;
  der(v) = if resting then 0 else -g_n;
  when h < 0 then
    resting = -e*pre(v) < v_rest;
    reinit(v, if resting then 0 else -e*pre(v));
  end when;

  annotation(experiment(StopTime = 7, Interval = 0.01),
    Documentation(info = "<html>
<p>A <code>when</code> clause acts at the instant its condition turns true. The
solver finds that instant, <code>reinit</code> reverses the speed, and the
flight goes on.</p>
<p>Each hop is shorter than the last by the factor <code>e</code>, so infinitely
many would fit into a finite time. A real ball stops sooner, and
<code>resting</code> says when. <i>Ball on a shaking table</i> does without it,
and goes to the limit.</p>
<p><b>Try:</b> predict when the ball stops from sqrt(2 h0/g) (1 + e)/(1 - e),
then check it for another <code>e</code>.</p>
</html>",
      figures = {Figure(title = "Bouncing ball", preferred = true, plots = {
        Plot(title = "Height", curves = {
          Curve(y = h)}),
        Plot(title = "Speed", curves = {
          Curve(y = v)})})}));
end BouncingBall;
