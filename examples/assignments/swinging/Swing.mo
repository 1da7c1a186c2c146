lagrangian Swing "A bob on a spring"
  parameter Real m = 1, k = 29.43, l0 = 1, g = 9.81;
  coordinate Real theta(start = 0.05);
  coordinate Real l(unit = "m", start = 1.55);
  Real T = m*(der(l)^2 + (l*der(theta))^2)/2;
energy
  kinetic T;
  potential 0; // Replace the 0.
  annotation(experiment(StopTime = 10));
end Swing;
