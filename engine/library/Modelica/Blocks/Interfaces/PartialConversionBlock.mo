within Modelica.Blocks.Interfaces;
partial block PartialConversionBlock "A block that changes the unit of a signal"
  extends SISO;
  annotation(Icon(graphics = {
    Line(points = {{-60, -100}, {60, 100}}, color = {150, 158, 170})}));
end PartialConversionBlock;
