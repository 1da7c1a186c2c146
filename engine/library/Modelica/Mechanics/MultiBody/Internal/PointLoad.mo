within Modelica.Mechanics.MultiBody.Internal;
model PointLoad "The force that keeps a point mass on a path"
  parameter SI.Mass m;
  input SI.Position r[3];
  SI.Force f[3] "In the world's axes";
protected
  outer World world;
  parameter Boolean heavy = m > 0 annotation(Evaluate = true);
  SI.Velocity v[3] = if heavy then der(r) else {0, 0, 0};
equation
  f = if heavy then m*(der(v) - world.gravityAcceleration(r)) else {0, 0, 0};
end PointLoad;
