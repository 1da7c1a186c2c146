model SampledControl "A controller that looks only now and then"
  import Modelica.Units.SI;

  parameter SI.Time period(min = 0.02, max = 0.8) = 0.3 "Time between samples";
  parameter Real gain(min = 0.5, max = 10) = 5 "Gain of the controller";
  parameter SI.Time T(min = 0.3, max = 3) = 1 "Time constant of the plant";
  Real x(start = 0, fixed = true) "Output of the plant, which should be 1";
  discrete Real u(start = 0, fixed = true) "Command, held between samples";
equation
  T*der(x) + x = u;
  when sample(0, period) then
    u = gain*(1 - x);
  end when;

  annotation(experiment(StopTime = 4),
    Documentation(info = "<html>
<p>A computer reads the plant, sets its command and holds it until the next
sample. With continuous feedback this loop would be stable at any gain. Sampled,
it acts on old news and overshoots.</p>
<p><b>Try:</b> lengthen <code>period</code> until the swings grow. Theory puts
the limit at T ln((gain + 1)/(gain - 1)).</p>
</html>",
      figures = {Figure(title = "Sampled control", preferred = true, plots = {
        Plot(title = "Plant", curves = {
          Curve(y = x)}),
        Plot(title = "Command", curves = {
          Curve(y = u)})})}));
end SampledControl;
