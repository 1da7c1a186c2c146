block Controller "Decides how hard the engine pushes"
  input Real error "Target less speed, in m/s";
  output Real force "In N";
  parameter Real Kp = 900, Ki = 70;
  Real integral(start = 0, fixed = true);
equation
  der(integral) = error;
  force = Kp*error + Ki*integral;
end Controller;
