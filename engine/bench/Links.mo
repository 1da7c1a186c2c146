model Links "A chain of hinged boxes"
  import Modelica.Mechanics.MultiBody.*;
  parameter Integer n = 20;
  inner World world;
  Joints.Revolute hinge[n](phi(start = {if i == 1 then 0.5 else 0 for i in 1:n}, each fixed = true),
    each w(fixed = true));
  Parts.BodyBox link[n](each r = {0, -0.1, 0}, each width = 0.02, each height = 0.02);
equation
  connect(world.frame_b, hinge[1].frame_a);
  connect(hinge.frame_b, link.frame_a);
  connect(link[1:n - 1].frame_b, hinge[2:n].frame_a);
  annotation(experiment(StopTime = 10));
end Links;
