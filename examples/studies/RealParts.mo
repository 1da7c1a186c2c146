model RealParts "How many filters pass the test, if no part is exact?"
  import Modelica.Units.SI;

  parameter SI.Resistance R(min = 40, max = 200) = 100 "Resistor";
  parameter SI.Inductance L(min = 0.005, max = 0.02, displayUnit = "mH") = 0.01
    "Coil";
  parameter SI.Capacitance C(min = 5e-7, max = 2e-6, displayUnit = "uF") = 1e-6
    "Capacitor";
  constant SI.Voltage supply = 5 "Switched on at the start";
  SI.Current i(start = 0, fixed = true);
  SI.Voltage v(start = 0, fixed = true) "Across the capacitor";
equation
  L*der(i) = supply - R*i - v;
  C*der(v) = i;

  annotation(experiment(StopTime = 0.002),
    Documentation(info = "<html>
<p>With exact parts this filter peaks at 5.8 V, below the 6 V that the next
chip can stand. Each run here draws its parts at random from their tolerances,
as a factory does.</p>
<p><b>Try:</b> which pays more, a capacitor within 5 % or a resistor within
1 %? Then slide <code>R</code> until every filter passes.</p>
</html>",
      figures = {Figure(title = "Real parts", preferred = true, plots = {
        Plot(title = "Output", x = Axis(unit = "ms"), curves = {Curve(y = v)})})}));
end RealParts;
