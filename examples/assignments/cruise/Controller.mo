block Controller "Decides how hard the engine pushes"
  input Real error "Target less speed, in m/s";
  output Real force "In N";
  parameter Real Kp = 200;
equation
  force = Kp*error;
end Controller;
