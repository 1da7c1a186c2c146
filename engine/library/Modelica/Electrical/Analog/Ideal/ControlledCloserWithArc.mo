within Modelica.Electrical.Analog.Ideal;
model ControlledCloserWithArc "A switch that a high potential closes, and that draws an arc on opening"
  extends Interfaces.IdealSwitchWithArc;
  extends Interfaces.VoltageControlled;
equation
  off = control.v < level;
end ControlledCloserWithArc;
