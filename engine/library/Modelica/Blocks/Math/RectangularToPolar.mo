within Modelica.Blocks.Math;
block RectangularToPolar "Length and angle of a point"
  extends Icons.Block;
  RealInput u_re "First coordinate" annotation(Placement(transformation(extent = {{-140, 40}, {-100, 80}})));
  RealInput u_im "Second coordinate" annotation(Placement(transformation(extent = {{-140, -80}, {-100, -40}})));
  RealOutput y_abs "Length" annotation(Placement(transformation(extent = {{100, 50}, {120, 70}})));
  RealOutput y_arg(unit = "rad") "Angle" annotation(Placement(transformation(extent = {{100, -70}, {120, -50}})));
equation
  y_abs = sqrt(u_re^2 + u_im^2);
  y_arg = atan2(u_im, u_re);
  annotation(Icon(graphics = {
    Line(points = {{-76, 76}, {-76, -64}, {80, -64}}, color = {150, 158, 170}),
    Line(points = {{-76, -64}, {50, 45}}, color = {52, 64, 140}, thickness = 0.5),
    Line(points = {{0, -64}, {0, -35}, {-18, -14}}, color = {52, 64, 140}, smooth = Smooth.Bezier)}));
end RectangularToPolar;
