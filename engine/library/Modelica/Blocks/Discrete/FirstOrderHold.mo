within Modelica.Blocks.Discrete;
block FirstOrderHold "Joins the samples of a signal by straight lines, one period late"
  extends Interfaces.DiscreteSISO;
protected
  discrete SI.Time taken "Time of the latest sample";
  discrete Real latest, previous;
  discrete Real slope(start = 0, fixed = true);
initial equation
  {pre(taken), pre(latest), pre(previous)} = {time, u, u};
equation
  when sampleTrigger then
    taken = time;
    latest = u;
    previous = pre(latest);
    slope = if time > startTime + samplePeriod/2 then (latest - previous)/samplePeriod else 0;
  end when;
  y = previous + pre(slope)*(time - taken);
  annotation(Icon(graphics = {
    Line(points = {{-76, -50}, {-45, 10}, {-15, 55}, {15, 30}, {45, -15}, {76, -25}}, color = {52, 64, 140},
      thickness = 0.5)}));
end FirstOrderHold;
