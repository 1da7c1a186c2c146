within Modelica.Electrical.Analog.Ideal;
model ControlledOpenerWithArc "A switch that a high potential opens, drawing an arc"
  extends Interfaces.IdealSwitchWithArc;
  extends Interfaces.VoltageControlled;
equation
  off = control.v > level;
end ControlledOpenerWithArc;
