within Modelica.Mechanics.Translational.Sources;
model InverseSpeedDependentForce "A force that gives a constant power"
  extends Interfaces.PartialForce;
  parameter SI.Force f_nominal "Its value at the nominal speed; negative for a load";
  parameter SI.Velocity v_nominal(min = Modelica.Constants.eps) "That speed";
  parameter Boolean ForceDirection = true "Whether it keeps its direction when the motion reverses";
  parameter SI.Velocity v0(min = Modelica.Constants.eps, start = 0.1) "Speed below which it is smoothed";
  SI.Velocity v = der(s) "Speed against the housing";
equation
  -flange.f = f_nominal*(if ForceDirection then v_nominal/max(abs(v), v0) elseif abs(v) < v0 then v/v0
    else v_nominal/v);
  annotation(Icon(graphics = {
    Line(points = {{-28, 2}, {-20, -40}, {30, -42}}, color = {52, 64, 140}, thickness = 0.5, smooth = Smooth.Bezier)}));
end InverseSpeedDependentForce;
