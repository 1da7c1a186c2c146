lagrangian Chain "A chain of point masses, in the angles between its links"
  parameter Integer n = 10;
  parameter Real m = 1, l = 0.3, g = 9.81;
  coordinate Real q[n](each start = 0.3);
  Real r[n, 2];
equation
  r[1] = l*{sin(q[1]), -cos(q[1])};
  for i in 2:n loop
    r[i] = r[i - 1] + l*{sin(sum(q[1:i])), -cos(sum(q[1:i]))};
  end for;
energy
  for i in 1:n loop
    kinetic m*der(r[i])*der(r[i])/2;
    potential m*g*r[i, 2];
  end for;
end Chain;
