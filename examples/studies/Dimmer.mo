model Dimmer "A chopped sine is many sines"
  import Modelica.Constants.pi;
  import Modelica.Units.SI;

  parameter SI.Angle delay(min = 0, max = 2.9) = pi/2
    "How far into each half wave the switch closes";
  parameter SI.Resistance R(min = 100, max = 1000) = 500 "Lamp";
  parameter SI.Inductance L(min = 0.01, max = 1, displayUnit = "mH") = 0.02
    "Choke";
  constant SI.Frequency f = 50;
  SI.Voltage mains = 325*sin(2*pi*f*time);
  SI.Voltage chopped = if mod(2*pi*f*time, pi) >= delay then mains else 0;
  SI.Current i(start = 0, fixed = true) "Through the lamp";
equation
  L*der(i) = chopped - R*i;

  annotation(experiment(StopTime = 0.06),
    Documentation(info = "<html>
<p>A dimmer cuts the start off each half wave. What is left still repeats 50
times a second, so it is a sum of sines at multiples of 50 Hz. The THD compares
all the higher ones with the first.</p>
<p><b>Try:</b> slide <code>delay</code> to 0, and back. Why are there no even
harmonics? Which ones does a larger <code>L</code> remove?</p>
</html>",
      figures = {Figure(title = "Dimmer", preferred = true, plots = {
        Plot(title = "Current", x = Axis(unit = "ms"), curves = {Curve(y = i)}),
        Plot(title = "Voltages", x = Axis(unit = "ms"), curves = {
          Curve(y = mains), Curve(y = chopped)})})}));
end Dimmer;
