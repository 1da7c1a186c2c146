within Modelica.Electrical.Analog.Ideal;
model ControlledIdealIntermediateSwitch "Two lines that a high potential crosses over"
  extends Interfaces.Crossover;
  extends Interfaces.VoltageControlled;
equation
  crossed = control.v > level;
end ControlledIdealIntermediateSwitch;
