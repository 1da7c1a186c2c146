model Mesh "A square mesh of cubic resistors between two rails, all in one algebraic loop"
  function current
    input Real u;
    output Real i;
  algorithm
    i := u + u^3;
  end current;
  parameter Integer n = 100;
  Real supply = (n + 1)*time;
  Real v[n, n];
  Real east[n, n + 1] "Into each node from the west";
  Real south[n + 1, n] "Into each node from the north";
equation
  for r in 1:n loop
    east[r, 1] = current(supply - v[r, 1]);
    east[r, n + 1] = current(v[r, n]);
    south[1, r] = 0;
    south[n + 1, r] = 0;
    for c in 2:n loop
      east[r, c] = current(v[r, c - 1] - v[r, c]);
      south[c, r] = current(v[c - 1, r] - v[c, r]);
    end for;
  end for;
  east[:, 1:n] + south[1:n, :] = east[:, 2:n + 1] + south[2:n + 1, :];
  annotation(experiment(Interval = 0.02));
end Mesh;
