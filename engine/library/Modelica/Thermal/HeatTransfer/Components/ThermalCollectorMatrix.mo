within Modelica.Thermal.HeatTransfer.Components;
model ThermalCollectorMatrix "Joins a matrix of heat ports to one"
  parameter Integer Ns(min = 1) "Number of rows";
  parameter Integer Np(min = 1) "Number of columns";
  Interfaces.HeatPort_a port_a[Ns, Np] "The many"
    annotation(Placement(transformation(extent = {{-10, 90}, {10, 110}})));
  Interfaces.HeatPort_b port_b "The one" annotation(Placement(transformation(extent = {{-10, -110}, {10, -90}})));
equation
  port_a.T = fill(port_b.T, Ns, Np);
  port_b.Q_flow = -sum(port_a.Q_flow);
  annotation(Icon(graphics = {
    Line(points = {{0, 100}, {0, -100}}, color = {206, 66, 43}),
    Line(points = {{-60, 90}, {-60, 20}, {0, -30}, {60, 20}, {60, 90}}, color = {206, 66, 43}),
    Line(points = {{-60, 55}, {60, 55}}, color = {206, 66, 43}),
    Text(extent = {{-150, 112}, {150, 148}}, textString = "%name", textColor = {45, 55, 72})}));
end ThermalCollectorMatrix;
