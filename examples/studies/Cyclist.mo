model Cyclist "What makes a cyclist faster?"
  import Modelica.Units.SI;

  parameter SI.Power power(min = 50, max = 500) = 200 "At the pedals";
  parameter SI.Mass m(min = 50, max = 130) = 85 "Rider and bicycle";
  parameter SI.Area area(min = 0.2, max = 0.7) = 0.4 "Drag area";
  parameter Real rolling(min = 0.002, max = 0.02) = 0.005
    "Rolling resistance, as a share of the weight";
  parameter Real slope(min = 0, max = 0.1) = 0.002 "Rise per metre of road";
  constant SI.Density rho = 1.2 "Of the air";
  constant SI.Acceleration g = 9.81;
  SI.Velocity v(start = 2, fixed = true, displayUnit = "km/h") "Speed";
equation
  m*der(v) = power/v - rho*area*v^2/2 - m*g*(rolling + slope);

  annotation(experiment(StopTime = 90),
    Documentation(info = "<html>
<p>The ranking compares a change of 1 % in each parameter. On the flat, the air
takes most of the power. Choose <code>m</code> in the list: mass costs most
while the rider gathers speed.</p>
<p><b>Try:</b> raise <code>slope</code> to 0.08. Is it now better to crouch, or
to buy a lighter bicycle?</p>
</html>",
      figures = {Figure(title = "Cyclist", preferred = true, plots = {
        Plot(title = "Speed", curves = {Curve(y = v)})})}));
end Cyclist;
