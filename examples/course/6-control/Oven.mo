model Oven "Three lags and a PI controller"
  parameter Real Kp(min = 0.5, max = 36) = 3 "Proportional gain";
  parameter Real Ki(min = 0, max = 0.2) = 0 "Integral gain";
  parameter Real r = 100 "Target, above the room";
  Real element(fixed = true), y(fixed = true);
  Real sensor(fixed = true), integral(fixed = true);
  Real e = r - sensor, u = Kp*e + Ki*integral;
  Real door = if time > 400 then 30 else 0;
equation
  der(integral) = e;
  10*der(element) = u - element;
  100*der(y) = element - y - door;
  5*der(sensor) = y - sensor;
  annotation(experiment(StopTime = 800));
end Oven;
