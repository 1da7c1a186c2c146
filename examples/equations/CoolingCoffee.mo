model CoolingCoffee "One equation, one state, one time constant"
  import Modelica.Units.SI;

  parameter SI.Temperature T_room(min = 273.15, max = 313.15) = 293.15
    "The room";
  parameter SI.HeatCapacity C(min = 200, max = 3000) = 1000
    "Heat capacity of the drink";
  parameter SI.ThermalConductance G(min = 0.2, max = 5) = 1.2
    "Heat lost per kelvin";
  SI.Temperature T(start = 363.15, fixed = true) "The coffee";
equation
  C*der(T) = G*(T_room - T);

  annotation(experiment(StopTime = 3600),
    Documentation(info = "<html>
<p>A model is a list of variables and the equations that hold between them.
<code>der(T)</code> is the rate at which <code>T</code> changes. The equals sign
states a fact and assigns nothing, so either side may come first.</p>
<p>The gap to room temperature shrinks by the same factor in equal times: to 37
% after C/G, which here is 14 minutes.</p>
<p><b>Try:</b> double <code>C</code> and <code>G</code> together. Why does the
curve stay where it is?</p>
</html>",
      figures = {Figure(title = "Cooling coffee", preferred = true, plots = {
        Plot(title = "Temperature", curves = {
          Curve(y = T, legend = "coffee")})})}));
end CoolingCoffee;
