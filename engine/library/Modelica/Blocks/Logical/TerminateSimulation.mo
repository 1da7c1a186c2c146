within Modelica.Blocks.Logical;
block TerminateSimulation "Ends the run when a condition turns true"
  parameter String terminationText = "the condition to stop has turned true" "What it says";
  BooleanOutput condition = false "The condition"
    annotation(Placement(transformation(extent = {{200, -10}, {220, 10}})));
equation
  when condition then
    terminate(terminationText);
  end when;
  annotation(Icon(coordinateSystem(extent = {{-200, -20}, {200, 20}}), graphics = {
    Rectangle(extent = {{-200, -20}, {200, 20}}, lineColor = {186, 60, 160}, fillColor = {255, 255, 255},
      fillPattern = FillPattern.Solid, radius = 8),
    Rectangle(extent = {{170, -10}, {190, 10}}, lineColor = {206, 66, 43}, fillColor = {206, 66, 43},
      fillPattern = FillPattern.Solid),
    Text(extent = {{-190, -15}, {160, 15}}, textString = "%condition", textColor = {52, 64, 140}),
    Text(extent = {{-150, 28}, {150, 64}}, textString = "%name", textColor = {45, 55, 72})}));
end TerminateSimulation;
