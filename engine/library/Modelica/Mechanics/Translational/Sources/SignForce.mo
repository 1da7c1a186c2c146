within Modelica.Mechanics.Translational.Sources;
model SignForce "A force of constant size that flips with the direction of motion"
  extends Interfaces.PartialForce;
  parameter SI.Force f_nominal "Its value when moving forwards; negative for a load";
  parameter Modelica.Blocks.Types.Regularization reg = Modelica.Blocks.Types.Regularization.Exp
    "How the jump at rest is smoothed" annotation(Evaluate = true);
  parameter SI.Velocity v0(min = Modelica.Constants.eps, start = 0.1) "Speed below which it is smoothed";
  SI.Velocity v = der(s) "Speed against the housing";
equation
  -flange.f = f_nominal*Internal.softSign(v/v0, reg);
  annotation(Icon(graphics = {
    Line(points = {{-30, -42}, {-4, -42}, {4, -2}, {30, -2}}, color = {52, 64, 140}, thickness = 0.5)}));
end SignForce;
