within Modelica.Blocks.Sources;
block KinematicPTP2 "The fastest straight move of several axes within limits of speed and acceleration"
  extends Icons.Block;
  parameter Real q_begin[:] = {0} "Where each axis starts";
  parameter Real q_end[:] = {1} "Where it ends";
  parameter Real qd_max[:](each min = Modelica.Constants.small) = {1} "Its highest speed";
  parameter Real qdd_max[:](each min = Modelica.Constants.small) = {1} "Its highest acceleration";
  parameter SI.Time startTime = 0 "When the move begins";
  final parameter Integer nout = max({size(q_begin, 1), size(q_end, 1), size(qd_max, 1), size(qdd_max, 1)})
    "Number of axes; a vector of one element holds for all";
  output SI.Time endTime = startTime + 2*ramp + cruise "When the move ends";
  RealOutput q[nout] "Positions" annotation(Placement(transformation(extent = {{100, 70}, {120, 90}})));
  RealOutput qd[nout] "Speeds" annotation(Placement(transformation(extent = {{100, 20}, {120, 40}})));
  RealOutput qdd[nout] "Accelerations" annotation(Placement(transformation(extent = {{100, -40}, {120, -20}})));
  BooleanOutput moving[nout] "Whether each axis has yet to arrive"
    annotation(Placement(transformation(extent = {{100, -90}, {120, -70}})));
protected
  parameter Real origin[nout] = {q_begin[min(k, size(q_begin, 1))] for k in 1:nout};
  parameter Real way[nout] = {q_end[min(k, size(q_end, 1))] for k in 1:nout} - origin;
  // The move is planned for its share from 0 to 1, within the limits of the axis that is worst off.
  parameter Real slowness = max(abs(way[k])/qd_max[min(k, size(qd_max, 1))] for k in 1:nout);
  parameter Real inertia = max(abs(way[k])/qdd_max[min(k, size(qdd_max, 1))] for k in 1:nout);
  parameter Real push = if inertia > 0 then 1/inertia else 0;
  parameter Real ramp = if slowness^2 > inertia then inertia/slowness else sqrt(inertia);
  parameter Real cruise = if slowness^2 > inertia then slowness - ramp else 0;
  Real knots[4] = {if time >= startTime + t then 1 else 0 for t in {0, ramp, ramp + cruise, 2*ramp + cruise}};
  Real age[4] = fill(time - startTime, 4) - {0, ramp, ramp + cruise, 2*ramp + cruise};
  Real steps[4] = if time >= startTime + 2*ramp + cruise then zeros(4) else push*{1, -1, -1, 1} .* knots
    "Jumps of the acceleration so far";
equation
  qdd = way*sum(steps);
  qd = way*(steps*age);
  q = origin + way*(knots[4] + steps*(age .* age)/2);
  moving = {abs(way[k]) > 0 and time < startTime + 2*ramp + cruise for k in 1:nout};
  annotation(Icon(graphics = {
    Line(points = {{-76, 76}, {-76, -64}, {80, -64}}, color = {150, 158, 170}),
    Line(points = {{-76, -64}, {-35, 45}, {30, 45}, {70, -64}}, color = {52, 64, 140}, thickness = 0.5)}));
end KinematicPTP2;
