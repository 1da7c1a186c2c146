within Modelica.Mechanics.Rotational.Sources;
model EddyCurrentTorque "An eddy-current brake, whose torque peaks at one speed"
  extends Interfaces.PartialTorque;
  extends Modelica.Thermal.HeatTransfer.Interfaces.PartialElementaryConditionalHeatPort;
  parameter SI.Torque tau_nominal "Greatest torque, at full field";
  parameter SI.AngularVelocity w_nominal(min = Modelica.Constants.eps) "Speed of that peak, at TRef";
  parameter SI.Temperature TRef(start = 293.15) "Temperature at which that speed holds";
  parameter SI.LinearTemperatureCoefficient alpha20(start = 0)
    "Relative rise of the conductor's resistance per kelvin, at 20 °C";
  parameter Boolean useExcitationInput = false "Whether the field is an input" annotation(Evaluate = true);
  parameter Real constantExcitation = 1 "The field otherwise, as a share of the full one";
  RealInput excitation if useExcitationInput "The field"
    annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  SI.AngularVelocity w = der(phi) "Speed against the housing";
  SI.Torque tau = flange.tau "The torque";
  Real w_normalized = w/w_nominal*(1 + alpha20*(TRef - 293.15))/(1 + alpha20*(TheatPort - 293.15))
    "Speed over that of the peak";
protected
  RealOutput field;
equation
  connect(excitation, field);
  if not useExcitationInput then
    field = constantExcitation;
  end if;
  flange.tau = tau_nominal*field^2*2*w_normalized/(1 + w_normalized^2);
  lossPower = flange.tau*w;
  annotation(Icon(graphics = {
    Line(points = {{-30, -42}, {-18, 18}, {4, -28}, {30, -34}}, color = {52, 64, 140}, thickness = 0.5,
      smooth = Smooth.Bezier)}));
end EddyCurrentTorque;
