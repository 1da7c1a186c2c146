model SlidingRelay "It switches infinitely fast, and the model slides"
  import Modelica.Units.SI;

  parameter SI.Power P(min = 500, max = 4000) = 2000 "Power of the heater";
  parameter SI.ThermalConductance G(min = 40, max = 200) = 100
    "Loss through the walls";
  parameter SI.HeatCapacity C = 5e4 "Heat capacity of the room";
  parameter SI.Temperature T_set(min = 289.15, max = 297.15) = 293.15
    "Set point";
  parameter SI.TemperatureSlope cooling(min = 0, max = 0.01) = 0.005
    "How fast it gets colder outside";
  SI.Temperature T(start = 288.15, fixed = true) "Room";
  SI.Temperature T_out = 283.15 - cooling*time "Outside";
  Real duty "Share of the time that the heater is on";
equation
  duty = if T < T_set then 1 else 0;
  C*der(T) = duty*P - G*(T - T_out);

  annotation(experiment(StopTime = 3000, Interval = 5),
    Documentation(info = "<html>
<p>Below the set point the heater warms the room, and above it the room cools.
Both sides lead back to the set point, so the temperature stays on it. This is
called a sliding mode.</p>
<p>The relay now switches infinitely fast, and <code>duty</code> shows its mean,
G (T_set - T_out)/P. When the night gets so cold that this passes 1, the sliding
ends and the room cools.</p>
<p><b>Try:</b> find the smallest <code>P</code> that keeps the room warm to the
end.</p>
</html>",
      figures = {Figure(title = "Sliding relay", preferred = true, plots = {
        Plot(title = "Room temperature", curves = {
          Curve(y = T)}),
        Plot(title = "Duty of the heater", curves = {
          Curve(y = duty)})})}));
end SlidingRelay;
