within Modelica.Electrical.Analog.Interfaces;
partial model IdealSwitchWithArc "A contact across which an arc burns after it opens, until the current dies"
  extends OnePort;
  extends ConditionalHeatPort;
  parameter SI.Resistance Ron = 1e-5 "Resistance when closed";
  parameter SI.Conductance Goff = 1e-5 "Conductance when open";
  parameter SI.Voltage V0(start = 30) "Voltage of the arc as it strikes";
  parameter SI.VoltageSlope dVdt(start = 10e3) "How fast that rises";
  parameter SI.Voltage Vmax(start = 60) "Its highest voltage";
  Boolean off(start = true) "Whether the contact is open";
protected
  Boolean dead(start = true, fixed = true) "Whether it is open and the arc has gone out";
  Boolean burning(start = false, fixed = true);
  discrete SI.Time opened(start = 0, fixed = true);
  discrete Real polarity(start = 0, fixed = true) "Sign of the current as the contact opened";
equation
  when off then
    opened = time;
    polarity = sign(pre(i));
  end when;
  // The arc goes out when it carries no more than the open contact would.
  dead = off and (pre(dead) or not pre(burning) and pre(off));
  burning = polarity*(i - Goff*v) > 0;
  0 = if not off then v - Ron*i elseif dead then i - Goff*v else v - polarity*min(V0 + dVdt*(time - opened), Vmax);
  LossPower = v*i;
  annotation(Icon(graphics = {
    Line(points = DynamicSelect({{-100, 0}, {-40, 0}, {34, 42}},
      {{-100, 0}, {-40, 0}, if off then {34, 42} else {40, 0}}), color = {24, 100, 200}, thickness = 0.5),
    Line(points = {{40, 0}, {100, 0}}, color = {24, 100, 200}),
    Line(visible = DynamicSelect(true, off and not dead),
      points = {{34, 42}, {28, 22}, {46, 24}, {40, 0}}, color = {206, 66, 43}, thickness = 0.5),
    Text(extent = {{-150, -76}, {150, -40}}, textString = "%name", textColor = {45, 55, 72})}));
end IdealSwitchWithArc;
