within Modelica.Blocks.Sources;
block Exponentials "An exponential rise, then an exponential decay"
  extends Interfaces.SignalSource;
  parameter Real outMax = 1 "Level that the rise tends to";
  parameter SI.Time riseTime(min = 0, start = 0.5) "How long it rises";
  parameter SI.Time riseTimeConst(min = Modelica.Constants.small) = 0.1 "Time constant of the rise";
  parameter SI.Time fallTimeConst(min = Modelica.Constants.small) = riseTimeConst "Time constant of the decay";
equation
  y = offset + (if time < startTime then 0 elseif time < startTime + riseTime then outMax*(1 - exp((startTime
    - time)/riseTimeConst)) else outMax*(1 - exp(-riseTime/riseTimeConst))*exp((startTime + riseTime
    - time)/fallTimeConst));
  annotation(Icon(graphics = {
    Line(points = {{-76, 76}, {-76, -64}, {80, -64}}, color = {150, 158, 170}),
    Line(points = {{-76, -64}, {-60, 50}, {0, 55}, {0, 55}, {15, -58}, {76, -62}}, color = {52, 64, 140},
      thickness = 0.5, smooth = Smooth.Bezier)}));
end Exponentials;
