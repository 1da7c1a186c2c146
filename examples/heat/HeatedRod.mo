model HeatedRod "Heat creeps along a rod, cell by cell"
  import Modelica.Units.SI;

  parameter Integer n(min = 4, max = 200) = 40 "Number of cells";
  parameter SI.Length L(min = 0.05, max = 0.5) = 0.2 "Length";
  parameter SI.ThermalDiffusivity a(min = 4e-6, max = 2e-4) = 1.1e-4
    "Diffusivity, that of copper";
  parameter SI.Temperature T_hot(min = 273.15, max = 473.15) = 373.15
    "The heated end";
  final parameter SI.Length dx = L/n "Length of a cell";
  SI.Temperature T[n](each start = 293.15, each fixed = true) "Each cell";
  SI.Temperature first = T[1], middle = T[div(n, 2)], far = T[n];
equation
  der(T[1]) = a*(2*(T_hot - T[1]) + T[2] - T[1])/dx^2;
  for i in 2:n - 1 loop
    der(T[i]) = a*(T[i - 1] - 2*T[i] + T[i + 1])/dx^2;
  end for;
  der(T[n]) = a*(T[n - 1] - T[n])/dx^2;

  annotation(experiment(StopTime = 400),
    Documentation(info = "<html>
<p>A partial differential equation becomes ordinary ones when the rod is cut
into cells, each warming by what its neighbours pass it. One end stands in
boiling water, and the other is insulated.</p>
<p>Diffusion has no speed. The time it takes grows with the square of the
distance.</p>
<p><b>Try:</b> halve <code>L</code> and see the far end warm four times sooner.
How small can <code>n</code> be before the curves change?</p>
</html>",
      figures = {Figure(title = "Heated rod", preferred = true, plots = {
        Plot(title = "Temperatures", curves = {
          Curve(y = first),
          Curve(y = middle),
          Curve(y = far)})})}));
end HeatedRod;
