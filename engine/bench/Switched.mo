model Switched "A damped oscillator with a switched force, by default so weak that only the events cost anything"
  parameter Real level = 0 "Above 1, there are no events";
  parameter Real lag = 1 "A short one makes the model stiff";
  parameter Real force = 1e-6;
  Real x(start = 1, fixed = true), v(start = 0, fixed = true), y(start = 1, fixed = true);
equation
  der(x) = v;
  der(v) = -x - 1e-3*v + (if sin(3*time + x) > level then force else 0);
  lag*der(y) = x - y;
  annotation(experiment(StopTime = 500, Interval = 500));
end Switched;
