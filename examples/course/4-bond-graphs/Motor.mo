bondgraph Motor "A DC motor"
  parameter Real k(unit = "N.m/A", min = 0.05, max = 0.3) = 0.1 "Torque per current";
  Se supply(e = 12, domain = Domain.Electrical);
  R winding(R = 1), bearing(R = 0.002);
  I coil(I = 0.02), rotor(I = 0.002);
  GY motor(r = k);
  J1 current, speed(domain = Domain.Rotational);
bonds
  supply -> current;
  current -> winding, coil, motor;
  motor -> speed;
  speed -> rotor, bearing;
  annotation(experiment(StopTime = 2));
end Motor;
