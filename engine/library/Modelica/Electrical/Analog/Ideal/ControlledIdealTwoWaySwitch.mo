within Modelica.Electrical.Analog.Ideal;
model ControlledIdealTwoWaySwitch "A change-over switch that a potential throws"
  extends Interfaces.Switching;
  extends Interfaces.VoltageControlled;
  Interfaces.PositivePin p "Common pin" annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
  Interfaces.NegativePin n1 "Joined to p up to the level"
    annotation(Placement(transformation(extent = {{90, 30}, {110, 50}})));
  Interfaces.NegativePin n2 "Joined to p above it"
    annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
protected
  IdealTwoWaySwitch contacts(Ron = Ron, Goff = Goff, control = control.v > level);
equation
  connect(p, contacts.p);
  connect(contacts.n1, n1);
  connect(contacts.n2, n2);
  LossPower = contacts.LossPower;
  annotation(Icon(graphics = {
    Line(points = DynamicSelect({{-100, 0}, {-40, 0}, {40, 40}},
      {{-100, 0}, {-40, 0}, {40, if contacts.control then 0 else 40}}), color = {24, 100, 200}, thickness = 0.5),
    Line(points = {{40, 40}, {100, 40}}, color = {24, 100, 200}),
    Line(points = {{40, 0}, {100, 0}}, color = {24, 100, 200}),
    Text(extent = {{-150, -76}, {150, -40}}, textString = "%name", textColor = {45, 55, 72})}));
end ControlledIdealTwoWaySwitch;
