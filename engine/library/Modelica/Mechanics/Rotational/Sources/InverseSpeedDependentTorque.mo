within Modelica.Mechanics.Rotational.Sources;
model InverseSpeedDependentTorque "A torque that gives a constant power"
  extends Interfaces.PartialTorque;
  parameter SI.Torque tau_nominal "Its value at the nominal speed; negative for a load";
  parameter SI.AngularVelocity w_nominal(min = Modelica.Constants.eps) "That speed";
  parameter Boolean TorqueDirection = true "Whether it keeps its direction when the motion reverses";
  parameter SI.AngularVelocity w0(min = Modelica.Constants.eps, start = 0.1) "Speed below which it is smoothed";
  SI.AngularVelocity w = der(phi) "Speed against the housing";
  SI.Torque tau = -flange.tau "The torque";
equation
  -flange.tau = tau_nominal*(if TorqueDirection then w_nominal/max(abs(w), w0) elseif abs(w) < w0 then w/w0
    else w_nominal/w);
  annotation(Icon(graphics = {
    Line(points = {{-28, 2}, {-20, -40}, {30, -42}}, color = {52, 64, 140}, thickness = 0.5, smooth = Smooth.Bezier)}));
end InverseSpeedDependentTorque;
