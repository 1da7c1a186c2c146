model Bucket "A leaking bucket under a tap"
  parameter Real q(unit = "m3/s", displayUnit = "l/min") = 1e-4
    "Tap";
  parameter Real k(unit = "m2/s") = 5e-4 "Leak";
  parameter Real A(unit = "m2") = 0.05 "Cross-section";
  Real h(unit = "m", start = 0, fixed = true) "Level";
equation
  A*der(h) = q - k*h;
  annotation(experiment(StopTime = 1200));
end Bucket;
