within Modelica.Electrical.Analog.Sources;
model ExpSineCurrent "A current in the form of a sine wave that dies away"
  extends Interfaces.CurrentSource(redeclare Modelica.Blocks.Sources.ExpSine signalSource(amplitude = I, f = f,
    phase = phase, damping = damping));
  parameter SI.Current I(start = 1) "Peak value";
  parameter SI.Frequency f(start = 2) "Frequency";
  parameter SI.Angle phase = 0 "Phase at the start time";
  parameter SI.Damping damping(start = 1) "Rate of decay";
  annotation(Icon(graphics = {
    Line(points = {{-34, 0}, {-24, 55}, {-8, -40}, {8, 26}, {22, -14}, {34, 0}}, color = {24, 100, 200},
      thickness = 0.5, smooth = Smooth.Bezier)}));
end ExpSineCurrent;
