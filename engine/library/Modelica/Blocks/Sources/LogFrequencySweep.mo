within Modelica.Blocks.Sources;
block LogFrequencySweep "A value that moves between two others by equal factors in equal times"
  extends Interfaces.SO;
  parameter Real wMin(min = Modelica.Constants.eps) "First value";
  parameter Real wMax(min = Modelica.Constants.eps) "Last value";
  parameter SI.Time startTime = 0 "When the sweep begins";
  parameter SI.Time duration(min = 0, start = 1) "Time that it takes";
equation
  y = if time >= startTime + duration then wMax elseif time >= startTime then wMin*exp(log(wMax/wMin)*(time
    - startTime)/duration) else wMin;
  annotation(Icon(graphics = {
    Line(points = {{-76, 76}, {-76, -64}, {80, -64}}, color = {150, 158, 170}),
    Line(points = {{-76, -50}, {20, -50}, {45, 55}, {45, 55}, {76, 55}}, color = {52, 64, 140}, thickness = 0.5,
      smooth = Smooth.Bezier)}));
end LogFrequencySweep;
