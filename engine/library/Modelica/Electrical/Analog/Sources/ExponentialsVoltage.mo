within Modelica.Electrical.Analog.Sources;
model ExponentialsVoltage "A voltage that rises and then decays exponentially"
  extends Interfaces.VoltageSource(redeclare Modelica.Blocks.Sources.Exponentials signalSource(outMax = vMax,
    riseTime = riseTime, riseTimeConst = riseTimeConst, fallTimeConst = fallTimeConst));
  parameter SI.Voltage vMax(start = 1) "Level that the rise tends to";
  parameter SI.Time riseTime(min = 0, start = 0.5) "How long it rises";
  parameter SI.Time riseTimeConst(min = Modelica.Constants.small, start = 0.1) "Time constant of the rise";
  parameter SI.Time fallTimeConst(min = Modelica.Constants.small, start = riseTimeConst) "Time constant of the decay";
  annotation(Icon(graphics = {
    Line(points = {{-32, -20}, {-26, 20}, {0, 22}, {0, 22}, {6, -18}, {32, -20}}, color = {24, 100, 200},
      thickness = 0.5, smooth = Smooth.Bezier)}));
end ExponentialsVoltage;
