lagrangian BalancePole "Balance a pole by hand, then race the controller"
  import Modelica.Constants.g_n;
  import Modelica.Mechanics.MultiBody.Visualizers.Advanced.Shape;
  import Modelica.Units.SI;

  input SI.Position hand(min = -2, max = 2) "Where you want the cart";
  input Boolean controller "Let the controller drive";

  parameter SI.Length l(min = 0.5, max = 3) = 1.6 "Length of the pole";
  parameter Real pace(unit = "1/s", min = 1, max = 4) = 2
    "How briskly the controller acts";
  parameter SI.Angle lean(min = -0.3, max = 0.3) = 0.002
    "First angle of the pole";
  constant SI.Mass M = 2 "The cart", m = 0.3 "The ball";
  constant Real b = 0.05 "Friction in the hinge";

  coordinate SI.Position x "Position of the cart";
  coordinate SI.Angle theta(start = lean) "Lean of the pole";
  SI.Position r[2] = {x + l*sin(theta), l*cos(theta)} "The ball";
  SI.Velocity v = der(x);
  SI.AngularVelocity w = der(theta);
  SI.Time score(start = 0, fixed = true) "Time within 20° of upright";

  // Far from the top, the controller pumps energy into the swing.
  Boolean caught(start = true) = cos(theta) > (if pre(caught) then 0.92 else 0.95);
  Real surplus = l*w^2/(2*g_n) + cos(theta) - 1.02;
  SI.Acceleration pump = 5*tanh(4*surplus*w*cos(theta)) - 1.5*x - 1.5*v;
  // Near it, these gains give the linearized loop the polynomial (s + pace)^4.
  final parameter Real kx = l*pace^4/g_n, kv = 4*kx/pace;
  SI.Acceleration hold = (6*l*pace^2 + g_n + kx*l)*sin(theta)
    + (4*pace + kv)*l*w + kx*x + kv*v;

  SI.Acceleration a = if not controller then 40*(4*tanh(2.5*(hand - x)) - v)
    elseif caught then hold else pump "What the drive is asked for";
  SI.Force F = (M + m*sin(theta)^2)*a + m*sin(theta)*(g_n*cos(theta) - l*w^2)
    - b*w*cos(theta)/l "The force that gives it";

  Shape rail(r = {-2.2, -0.11, 0}, length = 4.4, width = 0.05, height = 0.14,
    color = {130, 140, 155});
  Shape cart(r = {x - 0.22, 0, 0}, length = 0.44, width = 0.17, height = 0.2,
    color = if controller then {40, 170, 110} else {50, 130, 220});
  Shape pole(shapeType = "cylinder", r = {x, 0, 0.13},
    lengthDirection = {sin(theta), cos(theta), 0}, length = l, width = 0.04,
    height = 0.04, color = {130, 140, 155});
  Shape ball(shapeType = "sphere", r = {r[1], r[2], 0.13},
    r_shape = {-0.1, 0, 0}, length = 0.2, width = 0.2, height = 0.2,
    color = {240, 150, 40});
energy
  kinetic M*der(x)^2/2 + m*der(r)*der(r)/2;
  potential m*g_n*r[2];
  dissipation b*der(theta)^2/2;
  force F on x;
equation
  der(score) = if cos(theta) > 0.94 then 1 else 0;

  annotation(experiment(StopTime = 10, Interval = 0.02),
    __Orrery(live = true, controls = {
      Control(name = "hand", keys = {"ArrowLeft", "ArrowRight"}, pointer = "x",
        stick = "x", momentary = false),
      Control(name = "controller", keys = {"c"}, gamepadButton = 0, momentary = false)}),
    Documentation(info = "<html>
<p>Put the pointer on the cart and press Space, or use the arrow keys or the
stick. Keep the pole up by moving <i>towards</i> the side to which it falls. A
long pole falls more slowly, and so does any pole at half speed.</p>
<p>When it has fallen, press <b>C</b>. The controller swings it up and holds it.
Give the ball a tug, and watch it recover.</p>
<p><b>Try:</b> end your best attempt and pin it. Then press <b>Live</b> again,
and let the controller race your curves.</p>
</html>",
      figures = {Figure(title = "Balance the pole", preferred = true, plots = {
        Plot(title = "Pole", curves = {
          Curve(y = theta)}),
        Plot(title = "Time upright", curves = {
          Curve(y = score)})})}));
end BalancePole;
