model Thermostat "On and off, with a band between"
  import Modelica.Units.SI;

  parameter SI.Temperature T_set(min = 288.15, max = 298.15) = 293.15 "Wanted";
  parameter SI.TemperatureDifference band(min = 0.2, max = 4) = 1
    "Width of the band";
  parameter SI.Temperature T_out(min = 253.15, max = 288.15) = 278.15
    "Outdoors";
  parameter SI.Power P(min = 500, max = 5000) = 2500 "Power of the heater";
  parameter SI.ThermalConductance G(min = 20, max = 200) = 80 "Loss per kelvin";
  parameter SI.HeatCapacity C(min = 5e4, max = 1e6) = 2e5
    "Heat capacity of the room";
  SI.Temperature T(start = 287.15, fixed = true) "The room";
  Boolean on(start = true, fixed = true) "Whether the heater runs";
equation
  C*der(T) = (if on then P else 0) - G*(T - T_out);
  on = T < T_set - band/2 or pre(on) and T < T_set + band/2;

  annotation(experiment(StopTime = 3600),
    Documentation(info = "<html>
<p>Inside the band the heater keeps doing what it did, which
<code>pre(on)</code> remembers. Without that memory it would switch infinitely
fast at the set point, as in <i>A relay with no band</i>.</p>
<p>The share of the time for which it runs settles at whatever replaces the heat
that is lost.</p>
<p><b>Try:</b> narrow the <code>band</code> and count the switchings. Then lower
<code>T_out</code> until the heater can no longer keep up.</p>
</html>",
      figures = {Figure(title = "Thermostat", preferred = true, plots = {
        Plot(title = "Room temperature", curves = {
          Curve(y = T)}),
        Plot(title = "Heater", curves = {
          Curve(y = on)})})}));
end Thermostat;
