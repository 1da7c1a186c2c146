model ShakingTable "It comes to rest, and is thrown off again"
  import Modelica.Constants.{g_n, pi};
  import Modelica.Units.SI;

  parameter Real e(min = 0.1, max = 0.8) = 0.5
    "Share of the speed kept in a bounce";
  parameter SI.Frequency f(min = 1, max = 3) = 2 "Frequency of the table";
  parameter SI.Velocity growth(min = 0, max = 0.05) = 0.025
    "How fast its amplitude grows";
  SI.Position table = growth*time*sin(2*pi*f*time) "Height of the table";
  SI.Velocity u = der(table) "Its upward speed";
  SI.Position gap(start = 0.2, fixed = true) "From the table up to the ball";
  SI.Velocity v(start = 0, fixed = true) "How fast the gap opens";
  SI.Position h = table + gap "Height of the ball";
equation
  der(gap) = v;
  der(v) = -g_n - der(u);
  when gap <= 0 then
    reinit(v, -e*pre(v));
  end when;

  annotation(experiment(StopTime = 4, Interval = 0.004),
    Documentation(info = "<html>
<p>The model says only how the ball falls and bounces, as seen from the table.
Its hops shrink, and infinitely many fit into a finite time. After that the ball
lies on the table and rides with it.</p>
<p>A table can push but not pull. The ball leaves it as soon as the table
accelerates downwards faster than g, which takes an amplitude of about
g/(2 pi f)<sup>2</sup>, here 6 cm.</p>
<p><b>Try:</b> predict the first lift-off for <code>f</code> = 2.5.</p>
</html>",
      figures = {Figure(title = "Shaking table", preferred = true, plots = {
        Plot(title = "Height", curves = {
          Curve(y = table, legend = "table"),
          Curve(y = h, legend = "ball")}),
        Plot(title = "Gap", curves = {
          Curve(y = gap)})})}));
end ShakingTable;
