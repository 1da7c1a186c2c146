model Rod "Families stay loops around their boundaries"
  constant Integer n = 451;
  Real u[n], flux[n - 1];
initial equation
  for k in 2:n - 1 loop
    u[k] = sin(3.141592653589793*(k - 1)/2);
  end for;
equation
  u[1] = 0;
  u[n] = 0;
  for k in 1:n - 1 loop
    flux[k] = u[k] - u[k + 1];
  end for;
  for k in 2:n - 1 loop
    der(u[k]) = flux[k - 1] - flux[k];
  end for;
end Rod;
