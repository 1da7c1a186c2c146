within Modelica.Electrical.Analog.Ideal;
model IdealGTOThyristor "A diode that conducts only while a signal lets it"
  extends Interfaces.IdealSemiconductor;
  BooleanInput fire "Lets it conduct"
    annotation(Placement(transformation(origin = {100, 120}, extent = {{-20, -20}, {20, 20}}, rotation = 270)));
equation
  off = not fire or s < 0;
  annotation(Icon(graphics = {
    Line(points = {{32, 14}, {100, 70}, {100, 100}}, color = {186, 60, 160}),
    Line(points = {{56, 54}, {76, 30}}, color = {186, 60, 160}),
    Text(extent = {{-150, -82}, {150, -46}}, textString = "%name", textColor = {45, 55, 72})}));
end IdealGTOThyristor;
