within Modelica.Blocks.Math;
block IntegerChange "True at each instant when an Integer changes"
  extends Interfaces.IntegerSIBooleanSO;
equation
  y = change(u);
  annotation(Icon(graphics = {
    Text(extent = {{-84, -42}, {84, 42}}, textString = "change", textColor = {224, 128, 24})}));
end IntegerChange;
