model Skydiver "The drag changes when the parachute opens"
  parameter Real m(unit = "kg", min = 50, max = 120) = 70 "Mass";
  parameter Real opening(unit = "m", min = 400, max = 1800) = 800
    "Height of opening";
  Real h(unit = "m", start = 2000, fixed = true) "Height";
  Real v(unit = "m/s", start = 0, fixed = true) "Speed";
  Real b = if h > opening then 0.25 else 25 "Drag";
equation
  der(h) = -v;
  m*der(v) = m*9.81 - b*v^2;
  annotation(experiment(StopTime = 60));
end Skydiver;
