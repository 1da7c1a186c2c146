bondgraph Car "A quarter of a car, on a kerb"
  parameter Real m = 300, c = 20000, d = 1200;
  Sf wheel(f = if time < 0.25 then 0.4 else 0,
    domain = Domain.Translational);
  I body(I = m);
  C spring(C = 1/c);
  J0 force;
bonds
  wheel -> force;
  force -> body, spring;
  annotation(experiment(StopTime = 4));
end Car;
