within Modelica.Blocks.Logical;
block AssertCondition "Fails or warns when its input is false"
  extends Interfaces.partialBooleanSI;
  parameter String message = "Assert block failed" "What it says";
  parameter AssertionLevel assertionLevel = AssertionLevel.error "Whether the run fails or goes on";
equation
  assert(u, message, assertionLevel);
  annotation(Icon(graphics = {
    Text(extent = {{-84, -42}, {84, 42}}, textString = "assert", textColor = {52, 64, 140})}));
end AssertCondition;
