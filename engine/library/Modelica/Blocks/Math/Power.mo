within Modelica.Blocks.Math;
block Power "A constant to the power of the input"
  extends Interfaces.SISO;
  parameter Real base = Modelica.Constants.e "The constant";
  parameter Boolean useExp = true "Accepted for compatibility; it has no effect here";
equation
  y = base^u;
  annotation(Icon(graphics = {
    Text(extent = {{-84, -42}, {84, 42}}, textString = "b^u", textColor = {52, 64, 140})}));
end Power;
