within Modelica.Blocks.Math;
block BooleanChange "True at each instant when a Boolean flips"
  extends Interfaces.BooleanSISO;
equation
  y = change(u);
  annotation(Icon(graphics = {
    Text(extent = {{-84, -42}, {84, 42}}, textString = "change", textColor = {52, 64, 140})}));
end BooleanChange;
