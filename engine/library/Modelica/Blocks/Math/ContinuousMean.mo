within Modelica.Blocks.Math;
block ContinuousMean "Average since the start"
  extends Interfaces.SISO;
  parameter SI.Time t_eps(min = 0) = 1e-7 "For so long the output is the input itself";
  parameter Real startTime = -Modelica.Constants.inf "When averaging begins, if later than the run";
protected
  parameter SI.Time begin(fixed = false);
  Real area(start = 0, fixed = true);
initial equation
  begin = max(time, startTime);
equation
  der(area) = if time < begin then 0 else u;
  y = if noEvent(time - begin > t_eps) then area/(time - begin) else u;
  annotation(Icon(graphics = {
    Line(points = {{-76, 76}, {-76, -64}, {80, -64}}, color = {150, 158, 170}),
    Line(points = {{-76, 0}, {-63, 45}, {-51, -1}, {-38, -45}, {-25, 2}, {-13, 45}, {0, -3}, {13, -45}, {25, 5},
      {38, 45}, {51, -6}, {63, -45}, {76, 7}}, color = {150, 158, 170}, thickness = 0.5, smooth = Smooth.Bezier),
    Line(points = {{-76, 0}, {76, 0}}, color = {52, 64, 140}, thickness = 0.5)}));
end ContinuousMean;
