model Plate "Heat conduction on an n by n grid; two edges are heated, two are insulated"
  parameter Integer n = 30;
  parameter Real side = 0.2, diffusivity = 1e-4;
  final parameter Real c = diffusivity*(n/side)^2;
  Real T[n, n](each start = 290, each fixed = true);
equation
  for i in 1:n, j in 1:n loop
    der(T[i, j]) = c*((if i > 1 then T[i - 1, j] - T[i, j] else 0)
      + (if i < n then T[i + 1, j] - T[i, j] else 2*(310 - T[i, j]))
      + (if j > 1 then T[i, j - 1] - T[i, j] else 0)
      + (if j < n then T[i, j + 1] - T[i, j] else 2*(330 - T[i, j])));
  end for;
  annotation(experiment(StopTime = 30, Interval = 1));
end Plate;
