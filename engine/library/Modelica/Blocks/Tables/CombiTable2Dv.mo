within Modelica.Blocks.Tables;
block CombiTable2Dv "Several points interpolated in one map of two inputs"
  extends Interfaces.MI2MO;
  extends Internal.Source;
protected
  Internal.Map data = Internal.Map(if tableOnFile then fileName else "NoName", if tableOnFile then tableName
    else "NoName", table, smoothness, extrapolation, delimiter, nHeaderLines);
equation
  y = {Internal.onMap(data, u1[k], u2[k]) for k in 1:n};
  annotation(Icon(graphics = {
    Rectangle(extent = {{-60, -60}, {60, 60}}, lineColor = {52, 64, 140}, fillColor = {224, 237, 253},
      fillPattern = FillPattern.Solid),
    Rectangle(extent = {{-30, -60}, {60, 30}}, lineColor = {52, 64, 140}, fillColor = {255, 255, 255},
      fillPattern = FillPattern.Solid),
    Line(points = {{-60, 0}, {60, 0}}, color = {52, 64, 140}),
    Line(points = {{-60, -30}, {60, -30}}, color = {52, 64, 140}),
    Line(points = {{15, -60}, {15, 60}}, color = {52, 64, 140})}));
end CombiTable2Dv;
