within Modelica.Mechanics.Rotational;
package Sensors "Ideal measurements of motion and load"
  extends Modelica.Icons.SensorsPackage;

  model AngleSensor "Angle of a flange"
    extends Interfaces.PartialAbsoluteSensor;
    RealOutput phi(unit = "rad") = flange.phi "The angle"
      annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
    annotation(Icon(graphics = {
      Text(extent = {{-50, -55}, {50, -18}}, textString = "phi", textColor = {45, 55, 72})}));
  end AngleSensor;

  model SpeedSensor "Speed of a flange"
    extends Interfaces.PartialAbsoluteSensor;
    RealOutput w(unit = "rad/s") = der(flange.phi) "The speed"
      annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
    annotation(Icon(graphics = {
      Text(extent = {{-50, -55}, {50, -18}}, textString = "w", textColor = {45, 55, 72})}));
  end SpeedSensor;

  model AccSensor "Acceleration of a flange"
    extends Interfaces.PartialAbsoluteSensor;
    SI.AngularVelocity w = der(flange.phi) "Speed";
    RealOutput a(unit = "rad/s2") = der(w) "The acceleration"
      annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
    annotation(Icon(graphics = {
      Text(extent = {{-50, -55}, {50, -18}}, textString = "a", textColor = {45, 55, 72})}));
  end AccSensor;

  model RelAngleSensor "How far flange_b is ahead of flange_a"
    extends Interfaces.PartialRelativeSensor;
    RealOutput phi_rel(unit = "rad") = flange_b.phi - flange_a.phi "The difference"
      annotation(Placement(transformation(origin = {0, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  equation
    flange_a.tau = 0;
    annotation(Icon(graphics = {
      Line(points = {{0, -70}, {0, -100}}, color = {52, 64, 140}),
      Text(extent = {{-50, -55}, {50, -18}}, textString = "phi", textColor = {45, 55, 72})}));
  end RelAngleSensor;

  model RelSpeedSensor "How much faster flange_b is than flange_a"
    extends Interfaces.PartialRelativeSensor;
    SI.Angle phi_rel = flange_b.phi - flange_a.phi "How far it is ahead";
    RealOutput w_rel(unit = "rad/s") = der(phi_rel) "The difference in speed"
      annotation(Placement(transformation(origin = {0, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  equation
    flange_a.tau = 0;
    annotation(Icon(graphics = {
      Line(points = {{0, -70}, {0, -100}}, color = {52, 64, 140}),
      Text(extent = {{-50, -55}, {50, -18}}, textString = "w", textColor = {45, 55, 72})}));
  end RelSpeedSensor;

  model RelAccSensor "How much more flange_b accelerates than flange_a"
    extends Interfaces.PartialRelativeSensor;
    SI.Angle phi_rel = flange_b.phi - flange_a.phi "How far it is ahead";
    SI.AngularVelocity w_rel = der(phi_rel) "How much faster it is";
    RealOutput a_rel(unit = "rad/s2") = der(w_rel) "The difference in acceleration"
      annotation(Placement(transformation(origin = {0, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  equation
    flange_a.tau = 0;
    annotation(Icon(graphics = {
      Line(points = {{0, -70}, {0, -100}}, color = {52, 64, 140}),
      Text(extent = {{-50, -55}, {50, -18}}, textString = "a", textColor = {45, 55, 72})}));
  end RelAccSensor;

  model TorqueSensor "Torque that passes from flange_a to flange_b"
    extends Interfaces.PartialRelativeSensor;
    RealOutput tau(unit = "N.m") = flange_a.tau "The torque"
      annotation(Placement(transformation(origin = {-80, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  equation
    flange_b.phi = flange_a.phi;
    annotation(Icon(graphics = {
      Line(points = {{-50, -50}, {-80, -80}, {-80, -100}}, color = {52, 64, 140}),
      Text(extent = {{-50, -55}, {50, -18}}, textString = "tau", textColor = {45, 55, 72})}));
  end TorqueSensor;

  model PowerSensor "Power that passes from flange_a to flange_b"
    extends Interfaces.PartialRelativeSensor;
    RealOutput power(unit = "W") = flange_a.tau*der(flange_a.phi) "The power"
      annotation(Placement(transformation(origin = {-80, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  equation
    flange_b.phi = flange_a.phi;
    annotation(Icon(graphics = {
      Line(points = {{-50, -50}, {-80, -80}, {-80, -100}}, color = {52, 64, 140}),
      Text(extent = {{-50, -55}, {50, -18}}, textString = "W", textColor = {45, 55, 72})}));
  end PowerSensor;

  model MultiSensor "Torque, speed and power between two flanges"
    extends Interfaces.PartialRelativeSensor;
    RealOutput power(unit = "W") = tau*w "Power from flange_a to flange_b"
      annotation(Placement(transformation(origin = {-60, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
    RealOutput tau(unit = "N.m") = flange_a.tau "Torque from flange_a to flange_b"
      annotation(Placement(transformation(origin = {0, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
    RealOutput w(unit = "rad/s") = der(flange_a.phi) "Speed"
      annotation(Placement(transformation(origin = {60, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  equation
    flange_b.phi = flange_a.phi;
    annotation(Icon(graphics = {
      Line(points = {{0, -70}, {0, -100}}, color = {52, 64, 140}),
      Line(points = {{-60, -100}, {-60, -84}, {60, -84}, {60, -100}}, color = {52, 64, 140})}));
  end MultiSensor;
end Sensors;
