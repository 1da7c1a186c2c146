model Fountain "A cup that tips when it is full"
  parameter Real q(unit = "m3/s", displayUnit = "l/min") = 5e-5
    "Inflow";
  parameter Real full(unit = "m3") = 5e-4 "Size of the cup";
  Real V(unit = "m3", displayUnit = "l", start = 0, fixed = true);
equation
  der(V) = q;
  when V > full then
    reinit(V, 0.1*pre(V));
  end when;
  annotation(experiment(StopTime = 60));
end Fountain;
