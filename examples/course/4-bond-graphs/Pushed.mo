bondgraph Pushed "A mass, a spring and a damper"
  Se push(e = 10, domain = Domain.Translational);
  I mass(I = 2);
  C spring(C = 1/50);
  R damper(R = 1.5);
  J1 velocity;
bonds
  push -> velocity;
  velocity -> mass, spring, damper;
end Pushed;
