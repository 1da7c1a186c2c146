within Modelica.Mechanics.MultiBody.Internal;
partial model Tether "A line between two frames, along which one-dimensional parts pull"
  extends Interfaces.LineForceBase;
  Translational.Interfaces.Flange_b flange_a "At position zero"
    annotation(Placement(transformation(extent = {{-70, 90}, {-50, 110}})));
  Translational.Interfaces.Flange_a flange_b "At the length of the line"
    annotation(Placement(transformation(extent = {{50, 90}, {70, 110}})));
  input Types.SpecularCoefficient specularCoefficient = world.defaultSpecularCoefficient "Gloss";
  input Types.Color massColor = Types.Defaults.BodyColor "Colour of the mass";
protected
  SI.Force carried[2, 3] "What each end gives to move the masses, in the world's axes";
equation
  flange_a.s = 0;
  flange_b.s = length;
  f = -flange_b.f;
  frame_a.f = frame_a.R.T*(carried[1, :] - flange_a.f*e_rel_0);
  frame_b.f = frame_b.R.T*(carried[2, :] - flange_b.f*e_rel_0);
  annotation(Icon(graphics = {
    Line(points = {{-100, 0}, {100, 0}}, color = {26, 134, 96}, pattern = LinePattern.Dash),
    Line(points = {{-60, 100}, {-60, 0}}, color = {26, 134, 96}),
    Line(points = {{60, 100}, {60, 0}}, color = {26, 134, 96}),
    Text(extent = {{-150, -80}, {150, -44}}, textString = "%name", textColor = {45, 55, 72})}));
end Tether;
