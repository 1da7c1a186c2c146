within Modelica.Blocks.Math;
block SignalExtrema "The least and the greatest sample so far"
  extends Icons.Block;
  parameter SI.Time Ts(start = 0.01) "Time between samples";
  RealInput u "Input" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  RealOutput y_min "The least" annotation(Placement(transformation(extent = {{100, -70}, {120, -50}})));
  RealOutput y_max "The greatest" annotation(Placement(transformation(extent = {{100, 50}, {120, 70}})));
  discrete SI.Time t_min "When the least was taken";
  discrete SI.Time t_max "When the greatest was taken";
protected
  parameter SI.Time begin(fixed = false);
initial equation
  {begin, t_min, t_max} = fill(time, 3);
  {y_min, y_max} = {u, u};
equation
  when sample(begin + Ts, Ts) then
    y_min = min(pre(y_min), u);
    y_max = max(pre(y_max), u);
    t_min = if u < pre(y_min) then time else pre(t_min);
    t_max = if u > pre(y_max) then time else pre(t_max);
  end when;
  annotation(Icon(graphics = {
    Line(points = {{-76, 0}, {-38, 120}, {38, -120}, {76, 0}}, color = {150, 158, 170}, smooth = Smooth.Bezier),
    Line(points = {{-35, 60}, {100, 60}}, color = {52, 64, 140}, thickness = 0.5),
    Line(points = {{35, -60}, {100, -60}}, color = {52, 64, 140}, thickness = 0.5)}));
end SignalExtrema;
