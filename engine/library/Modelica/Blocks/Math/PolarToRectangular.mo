within Modelica.Blocks.Math;
block PolarToRectangular "Coordinates of a point, from its length and angle"
  extends Icons.Block;
  RealInput u_abs "Length" annotation(Placement(transformation(extent = {{-140, 40}, {-100, 80}})));
  RealInput u_arg(unit = "rad") "Angle" annotation(Placement(transformation(extent = {{-140, -80}, {-100, -40}})));
  RealOutput y_re "First coordinate" annotation(Placement(transformation(extent = {{100, 50}, {120, 70}})));
  RealOutput y_im "Second coordinate" annotation(Placement(transformation(extent = {{100, -70}, {120, -50}})));
equation
  y_re = u_abs*cos(u_arg);
  y_im = u_abs*sin(u_arg);
  annotation(Icon(graphics = {
    Line(points = {{-76, 76}, {-76, -64}, {80, -64}}, color = {150, 158, 170}),
    Line(points = {{-76, -64}, {50, 45}}, color = {52, 64, 140}, thickness = 0.5),
    Line(points = {{-76, 45}, {50, 45}, {50, -64}}, color = {52, 64, 140}, pattern = LinePattern.Dash)}));
end PolarToRectangular;
