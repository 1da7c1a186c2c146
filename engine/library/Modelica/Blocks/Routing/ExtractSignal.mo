within Modelica.Blocks.Routing;
block ExtractSignal "Picks fixed elements of a vector"
  extends Interfaces.MIMO;
  parameter Integer extract[nout] = 1:nout "Which input each output is";
equation
  y = u[extract];
  annotation(Icon(graphics = {
    Text(extent = {{-84, -42}, {84, 42}}, textString = "u[k]", textColor = {52, 64, 140}),
    Text(extent = {{-150, -136}, {150, -108}}, textString = "%extract", textColor = {96, 108, 126})}));
end ExtractSignal;
