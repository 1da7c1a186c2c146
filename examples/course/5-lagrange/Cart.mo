lagrangian Cart "A pendulum that hangs from a free cart"
  import Modelica.Mechanics.MultiBody.Visualizers.Advanced.Shape;

  parameter Real M(unit = "kg", min = 0.3, max = 10) = 1.5 "Mass of the cart";
  parameter Real m = 1, l = 1, g = 9.81;
  coordinate Real x(start = 0), theta(start = 1);
  Real r[2] = {x + l*sin(theta), -l*cos(theta)};
  Real vCart = der(x), vBob = der(r[1]);

  Shape rail(shapeType = "box", r = {-0.7, 0, -0.12}, length = 2, width = 0.03,
    height = 0.03, color = {130, 140, 155});
  Shape cart(shapeType = "box", r = {x - 0.18, 0, -0.12}, length = 0.36,
    width = 0.16, height = 0.18, color = {50, 130, 220});
  Shape rod(shapeType = "cylinder", r = {x, 0, 0},
    lengthDirection = {sin(theta), -cos(theta), 0}, widthDirection = {0, 0, 1},
    length = l, width = 0.02, height = 0.02, color = {130, 140, 155});
  Shape bob(shapeType = "sphere", r = {r[1] - 0.08, r[2], 0}, length = 0.16,
    width = 0.16, height = 0.16, color = {240, 150, 40});
energy
  kinetic M*der(x)^2/2 + m*der(r)*der(r)/2;
  potential m*g*r[2];
  annotation(experiment(StopTime = 10, Interval = 0.01));
end Cart;
