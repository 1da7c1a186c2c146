within Modelica.Blocks.Sources;
block Sinc "A sine wave divided by its own phase"
  extends Interfaces.SignalSource;
  parameter Real amplitude = 1 "Value at the start time";
  parameter SI.Frequency f(start = 1) "Frequency";
  parameter Boolean continuous = false "Whether it waits at its first value rather than at the offset";
protected
  SI.Angle angle = 2*pi*f*(time - startTime);
equation
  y = offset + amplitude*(if time < startTime then (if continuous then 1 else 0) elseif noEvent(angle^2 > 1e-16)
    then sin(angle)/angle else 1);
  annotation(Icon(graphics = {
    Line(points = {{-76, -20}, {80, -20}}, color = {150, 158, 170}),
    Line(points = {{-76, 65}, {-63, 49}, {-51, 12}, {-38, -23}, {-25, -38}, {-13, -32}, {0, -17}, {13, -9}, {25, -13},
      {38, -23}, {51, -28}, {63, -24}, {76, -17}}, color = {52, 64, 140}, thickness = 0.5, smooth = Smooth.Bezier)}));
end Sinc;
