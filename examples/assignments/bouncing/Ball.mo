model Ball "A ball is dropped on a floor"
  parameter Real e = 0.8 "Share of the speed that is kept";
  parameter Real g(unit = "m/s2") = 9.81;
  Real h(unit = "m", start = 2, fixed = true) "Height";
  Real v(unit = "m/s", start = 0, fixed = true) "Velocity";
equation
  der(h) = v;
  der(v) = -g;
  // Add the bounce here.
  annotation(experiment(StopTime = 3));
end Ball;
