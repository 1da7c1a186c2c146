within Modelica.Blocks.Math;
block MultiSwitch "The value that belongs to the first true condition"
  extends Interfaces.Selector;
  input Real expr[nu] = fill(0.0, nu) "A value for each condition";
  parameter Real y_default = 0.0 "Output while none is true";
  parameter Integer precision(min = 0) = 3 "Accepted for compatibility; it has no effect here";
  RealOutput y "Output" annotation(Placement(transformation(extent = {{300, -10}, {320, 10}})));
protected
  Real choices[nu + 1] = cat(1, expr, {y_default});
equation
  y = choices[first];
end MultiSwitch;
