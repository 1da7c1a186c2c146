model Road "A car under cruise control meets a hill"
  parameter Real m(unit = "kg") = 1200;
  parameter Real target(unit = "m/s") = 25;
  parameter Real slope = 0.05 "Of the hill";
  parameter Real lag(unit = "s") = 1 "Of the engine";
  parameter Real drag(unit = "kg/m") = 1, g(unit = "m/s2") = 9.81;
  Controller controller(error = target - v);
  Real v(unit = "m/s", start = 20, fixed = true) "Speed";
  Real push(unit = "N", start = 400, fixed = true) "Of the engine";
equation
  lag*der(push) = min(max(controller.force, -4000), 4000) - push;
  m*der(v) = push - drag*v*abs(v) - (if time > 60 then m*g*slope else 0);
  annotation(experiment(StopTime = 120));
end Road;
