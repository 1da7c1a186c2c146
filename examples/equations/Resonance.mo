model Resonance "A mass on a spring, shaken near its natural frequency"
  import Modelica.Constants.pi;
  import Modelica.Units.SI;

  parameter SI.Mass m(min = 0.2, max = 4) = 1 "Mass";
  parameter SI.TranslationalSpringConstant c(min = 10, max = 100) = 40
    "Stiffness";
  parameter SI.TranslationalDampingConstant d(min = 0, max = 4) = 0.3 "Damping";
  parameter SI.Force F(min = 0, max = 5) = 1 "Peak of the shaking force";
  parameter SI.Frequency f(min = 0.2, max = 2) = 0.9 "Its frequency";
  SI.Position x(start = 0, fixed = true) "Displacement";
  SI.Velocity v(start = 0, fixed = true) "Speed";
equation
  v = der(x);
  m*der(v) + d*v + c*x = F*sin(2*pi*f*time);

  annotation(experiment(StopTime = 40, Interval = 0.02),
    Documentation(info = "<html>
<p>Left alone, this mass would swing at sqrt(c/m)/2π, about 1 Hz. Shaken at
another frequency, it does both at once, and the two motions beat against each
other until damping has removed the free one.</p>
<p><b>Try:</b> slide <code>f</code> slowly up to 1 Hz and watch the beats
lengthen. Then set <code>d</code> to zero.</p>
</html>",
      figures = {Figure(title = "Resonance", preferred = true, plots = {
        Plot(title = "Displacement", curves = {
          Curve(y = x)})})}));
end Resonance;
