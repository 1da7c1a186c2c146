within Modelica.Blocks.Sources;
block KinematicPTP "The accelerations of the fastest straight move of several axes"
  extends Interfaces.MO(final nout = max({size(deltaq, 1), size(qd_max, 1), size(qdd_max, 1)}));
  parameter Real deltaq[:] = {1} "How far each axis moves";
  parameter Real qd_max[:](each min = Modelica.Constants.small) = {1} "Its highest speed";
  parameter Real qdd_max[:](each min = Modelica.Constants.small) = {1} "Its highest acceleration";
  parameter SI.Time startTime = 0 "When the move begins";
protected
  KinematicPTP2 plan(q_end = deltaq, qd_max = qd_max, qdd_max = qdd_max, startTime = startTime);
equation
  y = plan.qdd;
  annotation(Icon(graphics = {
    Line(points = {{-76, 0}, {-60, 0}, {-60, 55}, {-25, 55}, {-25, 0}, {25, 0}, {25, -55}, {60, -55}, {60, 0}, {76, 0}},
      color = {52, 64, 140}, thickness = 0.5)}));
end KinematicPTP;
