within Modelica.Blocks.Sources;
block IntegerStep "An Integer that jumps once"
  extends Interfaces.IntegerSO;
  parameter Integer height = 1 "Size of the change";
  parameter Integer offset = 0 "Value at first";
  parameter SI.Time startTime = 0 "When it jumps";
equation
  y = if time >= startTime then offset + height else offset;
  annotation(Icon(graphics = {
    Line(points = {{-76, 76}, {-76, -64}, {80, -64}}, color = {150, 158, 170}),
    Line(points = {{-76, -44}, {-15, -44}, {-15, 50}, {76, 50}}, color = {224, 128, 24}, thickness = 0.5)}));
end IntegerStep;
