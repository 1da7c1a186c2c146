lagrangian Pendulum "A bob on a light rod"
  parameter Real m = 1, l = 1, g = 9.81;
  parameter Modelica.Units.SI.Angle lift(min = 0.05, max = 3.1)
    = 0.5236 "Angle of release";
  coordinate Modelica.Units.SI.Angle theta(start = lift);
energy
  kinetic m*l^2*der(theta)^2/2;
  potential -m*g*l*cos(theta);
  annotation(experiment(StopTime = 15));
end Pendulum;
