model StickSlip "Why doors creak and violins sing"
  import Modelica.Mechanics.Translational;
  import Modelica.Units.SI;

  parameter SI.Velocity pull(min = 0.01, max = 1) = 0.1 "Speed of the hand";
  parameter Real peak(min = 1, max = 3) = 1.6
    "Static friction over sliding friction";
  parameter SI.TranslationalSpringConstant c(min = 10, max = 200) = 40
    "Stiffness";

  Translational.Sources.ConstantSpeed hand(v_fixed = pull,
    s(start = 0, fixed = true))
    annotation(Placement(transformation(extent = {{-70, -10}, {-50, 10}})));
  Translational.Components.Spring spring(c = c)
    annotation(Placement(transformation(extent = {{-30, -10}, {-10, 10}})));
  Translational.Components.Mass sled(m = 1, s(fixed = true), v(fixed = true))
    annotation(Placement(transformation(extent = {{10, -10}, {30, 10}})));
  Translational.Components.SupportFriction floor(f_pos = [0, 5; 1, 5],
    peak = peak)
    annotation(Placement(transformation(extent = {{50, -10}, {70, 10}})));
equation
  connect(hand.flange, spring.flange_a)
    annotation(Line(points = {{-50, 0}, {-30, 0}}, color = {26, 134, 96}));
  connect(spring.flange_b, sled.flange_a)
    annotation(Line(points = {{-10, 0}, {10, 0}}, color = {26, 134, 96}));
  connect(sled.flange_b, floor.flange_a)
    annotation(Line(points = {{30, 0}, {50, 0}}, color = {26, 134, 96}));

  annotation(experiment(StopTime = 10, Interval = 0.01),
    Diagram(coordinateSystem(extent = {{-80, -20}, {80, 20}})),
    Documentation(info = "<html>
<p>A sled is dragged by a spring. It sticks until the spring overcomes static
friction, then lurches forward under the smaller sliding friction, overtakes the
hand and sticks again.</p>
<p>While it sticks, friction is whatever force keeps it still. While it slides,
friction is known and the motion is not. The equations change at every
event.</p>
<p><b>Try:</b> lower <code>peak</code> to 1, or pull faster, and watch the
pauses vanish.</p>
</html>",
      figures = {Figure(title = "Stick and slip", preferred = true, plots = {
        Plot(title = "Position", curves = {
          Curve(y = hand.s, legend = "hand"),
          Curve(y = sled.s, legend = "sled")}),
        Plot(title = "Friction", curves = {
          Curve(y = floor.f)})})}));
end StickSlip;
