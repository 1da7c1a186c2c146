model RingDown "Find a spring's stiffness and damping from its swing"
  import Modelica.Units.SI;

  parameter SI.Mass m(min = 0.1, max = 2) = 0.5 "As weighed";
  parameter SI.TranslationalSpringConstant c(min = 5, max = 60) = 16
    "Stiffness";
  parameter SI.TranslationalDampingConstant d(min = 0.05, max = 3) = 1
    "Damping";
  SI.Position x(start = 0.03, fixed = true, displayUnit = "mm") "Deflection";
  SI.Velocity v(start = 0, fixed = true);
equation
  der(x) = v;
  m*der(v) = -c*x - d*v;

  annotation(experiment(StopTime = 5),
    Documentation(info = "<html>
<p>The dots stand for a lab's readings. They are simulated, with noise of 1 mm
added. Press <b>Fit</b> to find the values that bring the curve closest to
them, and how well the data pin each one down.</p>
<p><b>Try:</b> tick <code>m</code> too. Why can no measurement of this swing
tell all three apart?</p>
</html>",
      figures = {Figure(title = "Ring-down", preferred = true, plots = {
        Plot(title = "Deflection", curves = {Curve(y = x)})})}));
end RingDown;
