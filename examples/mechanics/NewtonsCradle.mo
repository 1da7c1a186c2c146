model NewtonsCradle "As many balls fly out as were let go"
  import Modelica.Mechanics.MultiBody.{Interfaces, Joints, Parts, World};
  import Modelica.Mechanics.MultiBody.Visualizers.Advanced.Shape;
  import Modelica.Units.SI;

  parameter Integer n(min = 2, max = 8) = 5 "Balls";
  parameter Integer lifted(min = 0, max = 7) = 1
    "Balls that are let go together";
  parameter SI.Angle release(min = 0.05, max = 1.2) = 0.6
    "Angle at which they are let go";
  parameter Real restitution(min = 0, max = 1) = 0.995
    "Speed of parting over speed of approach";
  parameter SI.Length gap(min = 0, max = 0.005, displayUnit = "mm")
    = 0.0005 "Between the balls at rest";
  constant SI.Length L = 0.25 "From a hook to its ball's centre";
  constant SI.Radius radius = 0.025;

  inner World world(animateWorld = false, animateGravity = false);
  Pendulum pendulum[n](
    x = {(2*radius + gap)*(k - (n + 1)/2) for k in 1:n},
    release = {if k <= lifted then -release else 0 for k in 1:n});
  Orrery.Contact.Group contact(nSpheres = n, radius = fill(radius, n),
    restitution = restitution, friction = 0, stiffness = 1e10,
    sphereColor = {150, 162, 182});
  Stand stand(span = 2*radius*n + 1.7*L);

  model Pendulum "A steel ball on two threads"
    parameter SI.Length x;
    parameter SI.Angle release;
    Interfaces.Frame_b centre;
    Parts.Fixed hook(r = {x, 0, 0}, animation = false);
    Joints.Revolute pivot(animation = false,
      phi(start = release, fixed = true), w(fixed = true));
    Parts.FixedTranslation arm(r = {0, -L, 0}, animation = false);
    Parts.PointMass ball(m = 0.5, animation = false);
    Shape thread[2](each shapeType = "cylinder",
      each R = pivot.frame_b.R, each color = {95, 105, 122},
      r = {{x, 0, z} for z in {-0.07, 0.07}},
      lengthDirection = {{0, -L, -z} for z in {-0.07, 0.07}},
      each length = sqrt(L^2 + 0.07^2),
      each width = 0.0015, each height = 0.0015);
  equation
    connect(hook.frame_b, pivot.frame_a);
    connect(pivot.frame_b, arm.frame_a);
    connect(arm.frame_b, ball.frame_a);
    connect(arm.frame_b, centre);
  end Pendulum;

  model Stand "Two rails on four legs, only for show"
    parameter SI.Length span;
    Shape rail[2](each shapeType = "cylinder",
      r = {{-span/2, 0, z} for z in {-0.07, 0.07}},
      each length = span, each width = 0.01, each height = 0.01,
      each color = {205, 170, 110});
    Shape leg[2, 2](each shapeType = "cylinder",
      r = {{{x*span/2, 0.005, z} for z in {-0.07, 0.07}}
        for x in {-1, 1}},
      each lengthDirection = {0, -1, 0}, each length = L + 0.06,
      each width = 0.01, each height = 0.01,
      each color = {205, 170, 110});
  end Stand;
equation
  connect(pendulum.centre, contact.sphere);

  annotation(experiment(StopTime = 6, Interval = 0.01), Documentation(
    info = "<html>
<p>When a ball strikes an equal one at rest, they swap speeds: nothing
else keeps both the momentum and the energy. The balls hang a little
apart, so the blow runs down the row as one such swap after another,
and only the last ball flies.</p>
<p>Each impact loses a little, and leaves a little speed behind. That
is why the whole row ends up swinging together.</p>
<p><b>Try:</b> set <code>lifted</code> to 2, and then to 3. Close the
<code>gap</code>: several balls now press on each other at once, and
the first bounces back slightly. Set the <code>restitution</code> to 0
for balls of clay. In <b>Live</b>, pull a ball aside yourself.</p>
</html>",
    figures = {Figure(title = "Angles", preferred = true, plots = {
      Plot(curves = {
        Curve(y = pendulum[1].pivot.phi, legend = "first"),
        Curve(y = pendulum[2].pivot.phi, legend = "second")})})}));
end NewtonsCradle;
