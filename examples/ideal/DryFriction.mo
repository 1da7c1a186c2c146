model DryFriction "A mass that sticks, written with sign(v)"
  import Modelica.Units.SI;

  parameter SI.Mass m(min = 0.2, max = 5) = 1 "Mass";
  parameter SI.TranslationalSpringConstant c(min = 2, max = 40) = 10
    "Stiffness";
  parameter SI.Force F(min = 0.1, max = 5) = 1 "Largest force of friction";
  parameter SI.Position x0(min = 0, max = 2) = 1.05 "Where it is let go";
  SI.Position x(start = x0, fixed = true) "Position";
  SI.Velocity v(start = 0, fixed = true) "Speed";
  SI.Force friction "Force of friction";
equation
  der(x) = v;
  m*der(v) = -c*x - friction;
  friction = F*sign(v);

  annotation(experiment(StopTime = 7, Interval = 0.01),
    Documentation(info = "<html>
<p>Dry friction has a fixed size and opposes the motion. Each half swing
therefore ends nearer the middle by the same distance, 2 F/c.</p>
<p>Once the mass stops where the spring is weaker than <code>F</code>, friction
would push it back whichever way it moved. It sticks, and <code>friction</code>
takes the value between -F and F that holds it. The note in the code calls this
sliding, because the solution runs along the line v = 0.</p>
<p><b>Try:</b> predict where the mass sticks for <code>x0</code> = 0.75. Which
starts leave it exactly in the middle?</p>
</html>",
      figures = {Figure(title = "Dry friction", preferred = true, plots = {
        Plot(title = "Position", curves = {
          Curve(y = x)}),
        Plot(title = "Friction", curves = {
          Curve(y = friction)})})}));
end DryFriction;
