model Room "A heater with a thermostat"
  parameter Real target = 20, band = 1, outside = 5;
  parameter Real C = 2e5, G = 100, P = 3000;
  Real T(start = 15, fixed = true) "Temperature";
  Boolean on(start = true, fixed = true);
equation
  C*der(T) = (if on then P else 0) - G*(T - outside);
  when T > target + band then
    on = false;
  elsewhen T < target - band then
    on = true;
  end when;
  annotation(experiment(StopTime = 7200));
end Room;
