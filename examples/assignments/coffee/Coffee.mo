model Coffee "A cup cools down"
  import Modelica.Units.SI;
  parameter SI.HeatCapacity C = 900;
  parameter SI.ThermalConductance G = 1;
  parameter SI.Power P = 0 "Hot plate";
  parameter SI.Temperature T_room = 293.15;
  SI.Temperature T(start = 363.15, fixed = true);
equation
  der(T) = 0; // Replace this line.
  annotation(experiment(StopTime = 3600));
end Coffee;
