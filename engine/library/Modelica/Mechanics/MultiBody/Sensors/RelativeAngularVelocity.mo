within Modelica.Mechanics.MultiBody.Sensors;
model RelativeAngularVelocity "Angular velocity of frame_b against frame_a"
  extends Internal.ResolvedRelative;
  RealOutput w_rel[3](each unit = "rad/s") "In the chosen axes"
    annotation(Placement(transformation(origin = {0, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
equation
  w_rel = axes*(frame_b.R.w*frame_b.R.T - frame_a.R.w*frame_a.R.T);
  annotation(Icon(graphics = {
    Text(extent = {{-50, -55}, {50, -18}}, textString = "w", textColor = {45, 55, 72})}));
end RelativeAngularVelocity;
