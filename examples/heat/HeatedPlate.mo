model HeatedPlate "A torch circles over a sheet of steel"
  import Modelica.Constants.pi;
  import Modelica.Units.SI;

  parameter Integer n(min = 10, max = 100) = 30 "Cells along each side";
  parameter SI.ThermalDiffusivity a(min = 2e-6, max = 1e-4) = 1.2e-5
    "Diffusivity";
  parameter SI.Time lap(min = 5, max = 60) = 20 "Time for one circle";
  parameter SI.TemperatureSlope torch(min = 0, max = 400) = 150
    "Heating under the flame";
  parameter SI.Time cooling(min = 5, max = 200) = 30
    "Time constant of loss to the air";
  constant SI.Length L = 0.1, spot = 0.007 "Sizes of the plate and the flame";
  constant SI.Temperature T_air = 293.15;
  final parameter SI.Length dx = L/n "Side of a cell";

  SI.Temperature T[n, n](each start = T_air, each fixed = true) "Each cell";
  SI.Position x = L*(0.5 + 0.3*cos(2*pi*time/lap)) "Where the flame is";
  SI.Position y = L*(0.5 + 0.3*sin(2*pi*time/lap));
  SI.Temperature centre = T[div(n, 2), div(n, 2)];
  SI.Temperature track = T[div(n, 2), div(4*n, 5)] "A point on the circle";
equation
  for i in 1:n, j in 1:n loop
    der(T[i, j]) =
      a/dx^2*((if i > 1 then T[i - 1, j] - T[i, j] else 0)
        + (if i < n then T[i + 1, j] - T[i, j] else 0)
        + (if j > 1 then T[i, j - 1] - T[i, j] else 0)
        + (if j < n then T[i, j + 1] - T[i, j] else 0))
      + torch*exp(-(((i - 0.5)*dx - x)^2 + ((j - 0.5)*dx - y)^2)/spot^2)
      - (T[i, j] - T_air)/cooling;
  end for;

  annotation(experiment(StopTime = 40, Interval = 0.2),
    Documentation(info = "<html>
<p>One equation in a double loop stands for 900. Each cell trades heat with its
four neighbours, gains from the flame and loses to the air. The edges are
insulated.</p>
<p>The flame leaves a trail because it moves on faster than heat can spread.</p>
<p><b>Try:</b> raise <code>a</code> to 1e-4, as for copper. Why is copper so
hard to weld?</p>
</html>",
      figures = {Figure(title = "Heat on a plate", preferred = true, plots = {
        Plot(title = "Temperatures", curves = {
          Curve(y = track, legend = "on the circle"),
          Curve(y = centre, legend = "in the middle")})})}));
end HeatedPlate;
