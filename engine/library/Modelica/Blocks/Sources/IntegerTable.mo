within Modelica.Blocks.Sources;
block IntegerTable "An Integer that changes at given times"
  extends Interfaces.IntegerSO;
  parameter Real table[:, 2] = fill(0, 0, 2) "Rows of time and value";
  parameter Types.Extrapolation extrapolation = Types.Extrapolation.HoldLastPoint "What follows the last row";
  parameter SI.Time startTime = -Modelica.Constants.inf "The output is zero until then";
  parameter SI.Time shiftTime = 0 "Added to the table's times";
protected
  CombiTimeTable steps(table = table, smoothness = Types.Smoothness.ConstantSegments, extrapolation = extrapolation,
    startTime = startTime, shiftTime = shiftTime);
equation
  y = integer(steps.y[1] + 0.5);
  annotation(Icon(graphics = {
    Line(points = {{-76, 76}, {-76, -64}, {80, -64}}, color = {150, 158, 170}),
    Line(points = {{-76, -44}, {-40, -44}, {-40, 50}, {0, 50}, {0, -10}, {40, -10}, {40, 20}, {76, 20}}, color = {224,
      128, 24}, thickness = 0.5)}));
end IntegerTable;
