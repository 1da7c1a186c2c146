within Modelica.Blocks.Logical;
block TriggeredTrapezoid "Ramps up when a Boolean turns true, and down when it turns false"
  extends Interfaces.SO;
  parameter Real amplitude = 1 "Height of the top";
  parameter SI.Time rising(min = 0) = 0 "Time for a full rise";
  parameter SI.Time falling(min = 0) = rising "Time for a full fall";
  parameter Real offset = 0 "Output at the bottom";
  BooleanInput u "Input" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
protected
  discrete SI.Time arrival "When the present ramp ends";
  Real level "From 0 to 1";
  Real remaining "Share of a full ramp that is still to go";
initial equation
  arrival = time;
  pre(u) = u;
equation
  when change(u) then
    arrival = time + (if u then rising*(1 - pre(level)) else falling*pre(level));
  end when;
  remaining = if time < arrival then (arrival - time)/max(if u then rising else falling, Modelica.Constants.small)
    else 0;
  level = if u then 1 - remaining else remaining;
  y = offset + amplitude*level;
  annotation(Icon(graphics = {
    Line(points = {{-76, -20}, {-55, -20}, {-25, 60}, {20, 60}, {50, -20}, {76, -20}}, color = {52, 64, 140},
      thickness = 0.5),
    Line(points = {{-76, -70}, {-55, -70}, {-55, -45}, {20, -45}, {20, -70}, {76, -70}}, color = {186, 60, 160})}));
end TriggeredTrapezoid;
