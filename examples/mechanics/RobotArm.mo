model RobotArm "Given the motion, what torques does it take?"
  import Modelica.Blocks;
  import Modelica.Mechanics.MultiBody;
  import Modelica.Mechanics.Rotational;
  import Modelica.Units.SI;

  parameter SI.Frequency f(min = 0.05, max = 1) = 0.25 "Cycles per second";
  parameter SI.Mass payload(min = 0, max = 20) = 5 "Mass in the gripper";

  inner MultiBody.World world(animateWorld = false, animateGravity = false)
    annotation(Placement(transformation(extent = {{-130, -10}, {-110, 10}})));
  MultiBody.Joints.Revolute waist(n = {0, 1, 0}, useAxisFlange = true,
    cylinderLength = 0.06, cylinderDiameter = 0.36,
    cylinderColor = {70, 80, 95})
    annotation(Placement(transformation(extent = {{-90, -10}, {-70, 10}})));
  MultiBody.Parts.BodyCylinder column(r = {0, 0.45, 0}, diameter = 0.16,
    density = 900, color = {240, 150, 40})
    annotation(Placement(transformation(extent = {{-60, -10}, {-40, 10}})));
  MultiBody.Joints.Revolute shoulder(useAxisFlange = true, cylinderLength = 0.2,
    cylinderDiameter = 0.18, cylinderColor = {70, 80, 95})
    annotation(Placement(transformation(extent = {{-10, -10}, {10, 10}})));
  MultiBody.Parts.BodyBox upperArm(r = {0.55, 0, 0}, width = 0.1, height = 0.1,
    density = 900, color = {240, 150, 40})
    annotation(Placement(transformation(extent = {{20, -10}, {40, 10}})));
  MultiBody.Joints.Revolute elbow(useAxisFlange = true, cylinderLength = 0.14,
    cylinderDiameter = 0.13, cylinderColor = {70, 80, 95})
    annotation(Placement(transformation(extent = {{70, -10}, {90, 10}})));
  MultiBody.Parts.BodyBox forearm(r = {0.45, 0, 0}, width = 0.07, height = 0.07,
    density = 900, color = {240, 150, 40})
    annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
  MultiBody.Parts.PointMass load(m = payload, sphereDiameter = 0.13)
    annotation(Placement(transformation(extent = {{130, -10}, {150, 10}})));
  Blocks.Sources.Sine turn(amplitude = 1.2, f = f, startTime = -1)
    annotation(Placement(transformation(extent = {{-140, 30}, {-120, 50}})));
  Blocks.Sources.Sine lift(amplitude = 0.4, offset = 0.7, f = 2*f,
    startTime = -1)
    annotation(Placement(transformation(extent = {{-60, 30}, {-40, 50}})));
  Blocks.Sources.Sine bend(amplitude = 0.6, offset = -1.2, f = f, phase = 1.5,
    startTime = -1)
    annotation(Placement(transformation(extent = {{20, 30}, {40, 50}})));
  Rotational.Sources.Position drive1(exact = true)
    annotation(Placement(transformation(extent = {{-106, 30}, {-86, 50}})));
  Rotational.Sources.Position drive2(exact = true)
    annotation(Placement(transformation(extent = {{-26, 30}, {-6, 50}})));
  Rotational.Sources.Position drive3(exact = true)
    annotation(Placement(transformation(extent = {{54, 30}, {74, 50}})));
equation
  connect(world.frame_b, waist.frame_a)
    annotation(Line(points = {{-110, 0}, {-90, 0}}, color = {96, 108, 126}, thickness = 0.5));
  connect(waist.frame_b, column.frame_a)
    annotation(Line(points = {{-70, 0}, {-60, 0}}, color = {96, 108, 126}, thickness = 0.5));
  connect(column.frame_b, shoulder.frame_a)
    annotation(Line(points = {{-40, 0}, {-10, 0}}, color = {96, 108, 126}, thickness = 0.5));
  connect(shoulder.frame_b, upperArm.frame_a)
    annotation(Line(points = {{10, 0}, {20, 0}}, color = {96, 108, 126}, thickness = 0.5));
  connect(upperArm.frame_b, elbow.frame_a)
    annotation(Line(points = {{40, 0}, {70, 0}}, color = {96, 108, 126}, thickness = 0.5));
  connect(elbow.frame_b, forearm.frame_a)
    annotation(Line(points = {{90, 0}, {100, 0}}, color = {96, 108, 126}, thickness = 0.5));
  connect(forearm.frame_b, load.frame_a)
    annotation(Line(points = {{120, 0}, {140, 0}}, color = {96, 108, 126}, thickness = 0.5));
  connect(turn.y, drive1.phi_ref)
    annotation(Line(points = {{-119, 40}, {-108, 40}}, color = {52, 64, 140}));
  connect(lift.y, drive2.phi_ref)
    annotation(Line(points = {{-39, 40}, {-28, 40}}, color = {52, 64, 140}));
  connect(bend.y, drive3.phi_ref)
    annotation(Line(points = {{41, 40}, {52, 40}}, color = {52, 64, 140}));
  connect(drive1.flange, waist.axis)
    annotation(Line(points = {{-86, 40}, {-80, 40}, {-80, 10}}, color = {45, 55, 72}));
  connect(drive2.flange, shoulder.axis)
    annotation(Line(points = {{-6, 40}, {0, 40}, {0, 10}}, color = {45, 55, 72}));
  connect(drive3.flange, elbow.axis)
    annotation(Line(points = {{74, 40}, {80, 40}, {80, 10}}, color = {45, 55, 72}));

  annotation(experiment(StopTime = 8, Interval = 0.01),
    Diagram(coordinateSystem(extent = {{-150, -20}, {160, 60}})),
    Documentation(info = "<html>
<p>Here the angles are prescribed and the torques are unknown. The components
are the same as for a free swing, because equations have no direction: the
compiler differentiates the angles twice and solves the other way round. No
state is left.</p>
<p>At this pace the shoulder mostly carries weight. The waist carries none, and
feels only inertia.</p>
<p><b>Try:</b> double <code>f</code>. Which torque grows fourfold?</p>
</html>",
      figures = {Figure(title = "Robot arm", preferred = true, plots = {
        Plot(title = "Joint torques", curves = {
          Curve(y = waist.tau, legend = "waist"),
          Curve(y = shoulder.tau, legend = "shoulder"),
          Curve(y = elbow.tau, legend = "elbow")})})}));
end RobotArm;
