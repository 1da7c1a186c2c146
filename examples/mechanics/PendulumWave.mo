model PendulumWave "Pendulums that drift apart and meet again"
  import Modelica.Constants.{g_n, pi};
  import Modelica.Mechanics.MultiBody.{Joints, Parts, World};
  import Modelica.Mechanics.MultiBody.Visualizers.Advanced.Shape;
  import Modelica.Units.SI;

  parameter Integer n(min = 2, max = 40) = 15 "Pendulums";
  parameter SI.Time cycle(min = 15, max = 60) = 30
    "Time until they line up again";
  parameter Real swings(min = 10, max = 40) = 18
    "Swings of the longest in that time";
  parameter SI.Angle release(min = 0.05, max = 1.4) = 0.45
    "Angle at which they are let go";

  // Each makes one swing more per cycle than its neighbour.
  // The divisor allows for wide swings taking longer.
  final parameter SI.Length L[n] = {
    g_n*(cycle/(2*pi*(swings + k - 1)))^2
      /(1 + release^2/16 + 11*release^4/3072)^2 for k in 1:n};

  inner World world(animateWorld = false, animateGravity = false);
  Pendulum pendulum[n](
    L = L,
    z = {0.075*(k - (n + 1)/2) for k in 1:n},
    hue = {0.8*(k - 1)/(n - 1) for k in 1:n},
    each release = release);
  Stand stand(span = 0.075*(n + 2), height = L[1] + 0.1);

  model Pendulum "A ball on a thread"
    parameter SI.Length L, z;
    parameter SI.Angle release;
    parameter Real hue "Place in the rainbow, from 0 to 1";
    Parts.Fixed hook(r = {0, 0, z}, animation = false);
    Joints.Revolute pivot(animation = false,
      phi(start = release, fixed = true), w(fixed = true));
    Parts.FixedTranslation thread(r = {0, -L, 0}, width = 0.003);
    Parts.PointMass ball(m = 0.1, sphereDiameter = 0.06,
      sphereColor = {integer(140 + 115*cos(2*pi*(hue - c/3)))
        for c in 0:2});
  equation
    connect(hook.frame_b, pivot.frame_a);
    connect(pivot.frame_b, thread.frame_a);
    connect(thread.frame_b, ball.frame_a);
  end Pendulum;

  model Stand "A beam on four legs, only for show"
    parameter SI.Length span, height;
    constant Real side[4] = {-1, 1, -1, 1};
    constant Real tip[4] = {-1, -1, 1, 1};
    Shape beam(shapeType = "cylinder", color = {205, 170, 110},
      r = {0, 0, -span/2 - 0.03}, lengthDirection = {0, 0, 1},
      length = span + 0.06, width = 0.03, height = 0.03);
    Shape leg[4](each shapeType = "cylinder",
      r = {{0, 0, tip[k]*span/2} for k in 1:4},
      lengthDirection = {{0.4*side[k], -1, 0} for k in 1:4},
      each length = height*sqrt(1 + 0.4^2),
      each width = 0.018, each height = 0.018,
      each color = {95, 105, 122});
  end Stand;

  annotation(experiment(StopTime = 30, Interval = 0.02), Documentation(
    info = "<html>
<p>The pendulums do not touch, and nothing links them. The snakes and
braids come from their lengths alone: in one <code>cycle</code> the
longest swings 18 times, the next 19 times, and so on.</p>
<p>Halfway through, neighbours are half a swing apart and the balls
form two rows. At a third of the cycle they form three.</p>
<p><b>Try:</b> pause at 7.5 s and count the rows. Then raise
<code>n</code> to 30. In <b>Live</b>, pull a ball out of step.</p>
</html>",
    figures = {Figure(title = "Angles", preferred = true, plots = {
      Plot(curves = {
        Curve(y = pendulum[1].pivot.phi, legend = "longest"),
        Curve(y = pendulum[2].pivot.phi, legend = "next")})})}));
end PendulumWave;
