within Modelica.Mechanics.Rotational.Sources;
model SignTorque "A torque of constant size that flips with the direction of motion"
  extends Interfaces.PartialTorque;
  parameter SI.Torque tau_nominal "Its value when moving forwards; negative for a load";
  parameter Modelica.Blocks.Types.Regularization reg = Modelica.Blocks.Types.Regularization.Exp
    "How the jump at rest is smoothed" annotation(Evaluate = true);
  parameter SI.AngularVelocity w0(min = Modelica.Constants.eps, start = 0.1) "Speed below which it is smoothed";
  SI.AngularVelocity w = der(phi) "Speed against the housing";
  SI.Torque tau = -flange.tau "The torque";
equation
  -flange.tau = tau_nominal*Internal.softSign(w/w0, reg);
  annotation(Icon(graphics = {
    Line(points = {{-30, -42}, {-4, -42}, {4, -2}, {30, -2}}, color = {52, 64, 140}, thickness = 0.5)}));
end SignTorque;
