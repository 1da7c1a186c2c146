model Sump "A pump with hysteresis"
  parameter Real high(unit = "m") = 1 "Level at which the pump starts";
  parameter Real low(unit = "m", min = 0.1, max = 0.95) = 0.3 "Level at which it stops";
  Real h(unit = "m", start = 0.5, fixed = true) "Level";
  Boolean running(start = false, fixed = true);
equation
  der(h) = 0.01 - (if running then 0.03 else 0);
  when h > high then
    running = true;
  elsewhen h < low then
    running = false;
  end when;
  annotation(experiment(StopTime = 400));
end Sump;
