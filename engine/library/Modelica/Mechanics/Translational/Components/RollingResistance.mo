within Modelica.Mechanics.Translational.Components;
model RollingResistance "The force that opposes a rolling wheel"
  extends Interfaces.PartialForce;
  parameter SI.Force fWeight(start = 0) "Weight on the wheel";
  parameter Boolean useCrInput = false "Whether the coefficient of rolling resistance is an input"
    annotation(Evaluate = true);
  parameter Real CrConstant = 0.01 "The coefficient otherwise";
  parameter Boolean useInclinationInput = false "Whether the slope is an input" annotation(Evaluate = true);
  parameter Real inclinationConstant = 0 "The slope otherwise, as rise over run";
  parameter Modelica.Blocks.Types.Regularization reg = Modelica.Blocks.Types.Regularization.Exp
    "How the jump at rest is smoothed" annotation(Evaluate = true);
  parameter SI.Velocity v0(min = Modelica.Constants.eps) = 0.1 "Speed below which it is smoothed";
  RealInput inclination if useInclinationInput "The slope"
    annotation(Placement(transformation(extent = {{-140, 40}, {-100, 80}})));
  RealInput cr if useCrInput "The coefficient"
    annotation(Placement(transformation(extent = {{-140, -80}, {-100, -40}})));
  SI.Velocity v = der(s) "Speed";
  SI.Force f_nominal = -coefficient*fWeight/sqrt(1 + slope^2) "The force when rolling forwards";
protected
  RealOutput coefficient, slope;
equation
  connect(inclination, slope);
  connect(cr, coefficient);
  if not useCrInput then
    coefficient = CrConstant;
  end if;
  if not useInclinationInput then
    slope = inclinationConstant;
  end if;
  f = -f_nominal*Internal.softSign(v/v0, reg);
  annotation(Icon(graphics = {
    Ellipse(extent = {{-22, -46}, {22, -2}}, lineColor = {26, 134, 96}, fillColor = {255, 255, 255},
      fillPattern = FillPattern.Solid)}));
end RollingResistance;
