within Modelica.Mechanics.Translational.Components;
model Vehicle "A car on a straight road, with drag, rolling resistance and a slope"
  parameter SI.Mass m "Mass";
  parameter SI.Acceleration g = Modelica.Constants.g_n "Gravity";
  parameter SI.Inertia J "Inertia of all the wheels";
  parameter SI.Length R "Their radius";
  parameter SI.Area A(start = 1) "Frontal area";
  parameter Real Cd(start = 0.5) "Drag coefficient";
  parameter SI.Density rho = 1.2 "Density of the air";
  parameter Boolean useWindInput = false "Whether the wind is an input" annotation(Evaluate = true);
  parameter SI.Velocity vWindConstant = 0 "The wind from behind otherwise";
  parameter Boolean useCrInput = false "Whether the coefficient of rolling resistance is an input"
    annotation(Evaluate = true);
  parameter Real CrConstant = 0.015 "The coefficient otherwise";
  parameter Boolean useInclinationInput = false "Whether the slope is an input" annotation(Evaluate = true);
  parameter Real inclinationConstant = 0 "The slope otherwise, as rise over run";
  parameter SI.Velocity vReg = 1e-3 "Speed below which rolling resistance fades";
  Rotational.Interfaces.Flange_a flangeR "The driven axle"
    annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
  Interfaces.Flange_b flangeT "The tow bar" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
  RealInput inclination if useInclinationInput "The slope"
    annotation(Placement(transformation(origin = {-60, -120}, extent = {{-20, -20}, {20, 20}}, rotation = 90)));
  RealInput cr if useCrInput "The coefficient"
    annotation(Placement(transformation(origin = {0, -120}, extent = {{-20, -20}, {20, 20}}, rotation = 90)));
  RealInput vWind(unit = "m/s") if useWindInput "The wind from behind"
    annotation(Placement(transformation(origin = {60, -120}, extent = {{-20, -20}, {20, 20}}, rotation = 90)));
  SI.Position s(displayUnit = "km", start = 0) "Position";
  SI.Velocity v(displayUnit = "km/h", start = 0) "Speed";
  SI.Acceleration a "Acceleration";
protected
  RealOutput coefficient, slope;
  RealOutput wind;
equation
  connect(inclination, slope);
  connect(cr, coefficient);
  connect(vWind, wind);
  if not useCrInput then
    coefficient = CrConstant;
  end if;
  if not useInclinationInput then
    slope = inclinationConstant;
  end if;
  if not useWindInput then
    wind = vWindConstant;
  end if;
  flangeT.s = s;
  R*flangeR.phi = s;
  der(s) = v;
  der(v) = a;
  (m + J/R^2)*a = flangeT.f + flangeR.tau/R - rho*Cd*A/2*(v - wind)*abs(v - wind) - m*g*(slope + coefficient*max(-1,
    min(1, v/vReg)))/sqrt(1 + slope^2);
  annotation(Icon(graphics = {
    Line(points = {{-100, 0}, {100, 0}}, color = {26, 134, 96}),
    Polygon(points = {{-85, -30}, {-85, 15}, {-55, 55}, {15, 55}, {45, 18}, {85, 8}, {85, -30}}, lineColor = {26,
      134, 96}, fillColor = {216, 241, 230}, fillPattern = FillPattern.Solid),
    Ellipse(extent = {{-70, -56}, {-26, -12}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
      fillPattern = FillPattern.Solid),
    Ellipse(extent = {{26, -56}, {70, -12}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
      fillPattern = FillPattern.Solid),
    Text(extent = {{-150, 66}, {150, 102}}, textString = "%name", textColor = {45, 55, 72})}));
end Vehicle;
