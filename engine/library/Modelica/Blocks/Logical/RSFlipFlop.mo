within Modelica.Blocks.Logical;
block RSFlipFlop "Remembers whether it was last set or reset"
  extends Icons.BooleanBlock;
  parameter Boolean Qini = false "Q before the start";
  BooleanInput S "Sets Q" annotation(Placement(transformation(extent = {{-140, 40}, {-100, 80}})));
  BooleanInput R "Resets Q, even while S is true"
    annotation(Placement(transformation(extent = {{-140, -80}, {-100, -40}})));
  BooleanOutput Q "The stored value" annotation(Placement(transformation(extent = {{100, 50}, {120, 70}})));
  BooleanOutput QI "Its opposite, but false while both inputs are true"
    annotation(Placement(transformation(extent = {{100, -70}, {120, -50}})));
protected
  Boolean cleared(start = not Qini, fixed = true) = not (S or Q);
equation
  // Only what was stored before reaches the outputs, so they may feed the inputs.
  QI = pre(cleared);
  Q = not (R or QI);
  annotation(Icon(graphics = {
    Text(extent = {{-90, 35}, {-40, 85}}, textString = "S", textColor = {52, 64, 140}),
    Text(extent = {{-90, -85}, {-40, -35}}, textString = "R", textColor = {52, 64, 140}),
    Text(extent = {{40, 35}, {90, 85}}, textString = "Q", textColor = {52, 64, 140}),
    Text(extent = {{30, -85}, {90, -35}}, textString = "QI", textColor = {52, 64, 140})}));
end RSFlipFlop;
