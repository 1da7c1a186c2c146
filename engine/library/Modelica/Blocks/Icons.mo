within Modelica.Blocks;
package Icons "Outlines of blocks"
  extends Modelica.Icons.IconsPackage;

  partial block Block "Outline of a block with Real signals"
    annotation(Icon(graphics = {
      Rectangle(extent = {{-100, -100}, {100, 100}}, lineColor = {52, 64, 140}, fillColor = {243, 245, 253},
        fillPattern = FillPattern.Solid, radius = 18),
      Text(extent = {{-150, 108}, {150, 144}}, textString = "%name", textColor = {45, 55, 72})}));
  end Block;

  partial block BooleanBlock "Outline of a block with Boolean signals"
    annotation(Icon(graphics = {
      Rectangle(extent = {{-100, -100}, {100, 100}}, lineColor = {186, 60, 160}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid, radius = 18),
      Text(extent = {{-150, 108}, {150, 144}}, textString = "%name", textColor = {45, 55, 72})}));
  end BooleanBlock;

  partial block PartialBooleanBlock "Outline of a logic block"
    extends BooleanBlock;
  end PartialBooleanBlock;

  partial block IntegerBlock "Outline of a block with Integer signals"
    annotation(Icon(graphics = {
      Rectangle(extent = {{-100, -100}, {100, 100}}, lineColor = {224, 128, 24}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid, radius = 18),
      Text(extent = {{-150, 108}, {150, 144}}, textString = "%name", textColor = {45, 55, 72})}));
  end IntegerBlock;

  partial block DiscreteBlock "Outline of a sampled block"
    annotation(Icon(graphics = {
      Rectangle(extent = {{-100, -100}, {100, 100}}, lineColor = {52, 64, 140}, fillColor = {254, 245, 220},
        fillPattern = FillPattern.Solid, radius = 18),
      Text(extent = {{-150, 108}, {150, 144}}, textString = "%name", textColor = {45, 55, 72})}));
  end DiscreteBlock;
end Icons;
