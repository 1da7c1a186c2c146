within Modelica.Blocks.Interfaces;
partial model VariableWave "A phase and a peak value, each from a signal or a constant"
  parameter Boolean useConstantAmplitude = false "Whether the peak value is a constant rather than an input"
    annotation(Evaluate = true);
  parameter Real constantAmplitude = 1 "That constant";
  parameter Boolean useConstantFrequency = false "Whether the frequency is a constant rather than an input"
    annotation(Evaluate = true);
  parameter SI.Frequency constantFrequency = 1 "That constant";
  parameter Real offset = 0 "Added to the wave";
  SI.Angle phi(start = 0) "Phase";
protected
  RealOutput peak;
  RealOutput frequency;
equation
  der(phi) = 2*pi*frequency;
  if useConstantAmplitude then
    peak = constantAmplitude;
  end if;
  if useConstantFrequency then
    frequency = constantFrequency;
  end if;
end VariableWave;
