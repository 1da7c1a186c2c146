within Modelica.Blocks.Interfaces;
partial block Selector "A block with a row of conditions, of which the first true one counts"
  parameter Integer nu(min = 0) = 0 "Number of conditions" annotation(Dialog(connectorSizing = true));
  BooleanVectorInput u[nu] "The conditions" annotation(Placement(transformation(extent = {{-110, -30}, {-90, 30}})));
protected
  Integer first = min(cat(1, {if u[k] then k else nu + 1 for k in 1:nu}, {nu + 1})) "nu + 1 if none is true";
initial equation
  pre(u) = fill(false, nu);
  annotation(Icon(coordinateSystem(extent = {{-100, -100}, {300, 100}}), graphics = {
    Rectangle(extent = {{-100, -50}, {300, 50}}, lineColor = {52, 64, 140}, fillColor = {243, 245, 253},
      fillPattern = FillPattern.Solid, radius = 18),
    Text(extent = {{-70, -25}, {280, 25}}, textString = "%expr", textColor = {52, 64, 140}),
    Text(extent = {{-100, 58}, {300, 94}}, textString = "%name", textColor = {45, 55, 72})}));
end Selector;
