model Tank "Water runs out of a hole"
  parameter Real A(unit = "m2") = 1 "Cross-section";
  parameter Real a(unit = "m2") = 0.001 "Area of the hole";
  parameter Real g(unit = "m/s2") = 9.81;
  Real h(unit = "m", start = 2, fixed = true) "Level";
equation
  A*der(h) = -a*sqrt(2*g*max(h, 0));
  annotation(experiment(StopTime = 400));
end Tank;
