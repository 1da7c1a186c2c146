model PredatorPrey "Two populations that chase each other round a cycle"
  parameter Real births(min = 0.2, max = 2) = 1
    "Growth rate of hares left in peace";
  parameter Real hunting(min = 0.02, max = 0.3) = 0.1
    "Loss rate of hares, per lynx";
  parameter Real feeding(min = 0.005, max = 0.06) = 0.02
    "Growth rate of lynxes, per hare";
  parameter Real deaths(min = 0.2, max = 2) = 0.6
    "Loss rate of lynxes without food";
  Real hares(start = 60, fixed = true) "Prey";
  Real lynxes(start = 5, fixed = true) "Predators";
equation
  der(hares) = hares*(births - hunting*lynxes);
  der(lynxes) = lynxes*(feeding*hares - deaths);

  annotation(experiment(StopTime = 30, Tolerance = 1e-8),
    Documentation(info = "<html>
<p>Many hares feed more lynxes, more lynxes leave fewer hares, and hunger then
thins the lynxes. Plotted against each other, the two numbers run round a closed
loop for ever.</p>
<p>The loop circles the one balance that could last: deaths/feeding hares and
births/hunting lynxes.</p>
<p><b>Try:</b> raise <code>births</code>. Which animal becomes more common on
average?</p>
</html>",
      figures = {Figure(title = "Predators and prey", preferred = true, plots = {
        Plot(title = "Populations", curves = {
          Curve(y = hares),
          Curve(y = lynxes)}),
        Plot(title = "The cycle", curves = {
          Curve(x = hares, y = lynxes)})})}));
end PredatorPrey;
