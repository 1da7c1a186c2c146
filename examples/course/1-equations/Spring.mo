model Spring "A mass on a spring"
  parameter Real m(unit = "kg") = 1 "Mass";
  parameter Real c(unit = "N/m", min = 1, max = 25) = 9 "Stiffness";
  parameter Real d(unit = "N.s/m", min = 0, max = 12) = 0.6 "Damping";
  Real x(unit = "m", start = 0.1, fixed = true) "Position";
  Real v(unit = "m/s", start = 0, fixed = true) "Velocity";
equation
  der(x) = v;
  m*der(v) = -c*x - d*v;
  annotation(experiment(StopTime = 10));
end Spring;
