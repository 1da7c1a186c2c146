within Modelica.Mechanics.MultiBody.Internal;
partial model Mounted "A drive part whose housing, if the world asks for it, passes its torque to a frame"
  Interfaces.Frame_a frame_a(f = {0, 0, 0}, t = reaction, R(T = axes, w = spin), r_0 = origin)
    if world.driveTrainMechanics3D "The housing"
    annotation(Placement(transformation(origin = {0, -100}, extent = {{-16, -16}, {16, 16}}, rotation = 90)));
protected
  outer World world;
  SI.Torque reaction[3] "Torque that the frame gives to the housing";
  Real axes[3, 3];
  SI.AngularVelocity spin[3];
  SI.Position origin[3];
equation
  if not world.driveTrainMechanics3D then
    axes = identity(3);
    spin = {0, 0, 0};
    origin = {0, 0, 0};
  end if;
  annotation(Icon(graphics = {
    Line(points = {{0, -100}, {0, -40}}, color = {45, 55, 72}, thickness = 0.5)}));
end Mounted;
