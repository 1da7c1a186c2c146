model Tank "Water runs out of a hole"
  parameter Real A(unit = "m2") = 1 "Cross-section";
  parameter Real a(unit = "m2") = 0.001 "Area of the hole";
  parameter Real g(unit = "m/s2") = 9.81;
  Real h(unit = "m", start = 2, fixed = true) "Level";
equation
  der(h) = 0; // Replace this line.
  annotation(experiment(StopTime = 400));
end Tank;
