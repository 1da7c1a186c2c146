within Modelica.Mechanics.Translational;
package Sensors "Ideal measurements of motion and load"
  extends Modelica.Icons.SensorsPackage;

  model PositionSensor "Position of a flange"
    extends Interfaces.PartialAbsoluteSensor;
    RealOutput s(unit = "m") = flange.s "The position"
      annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
    annotation(Icon(graphics = {
      Text(extent = {{-50, -46}, {50, -8}}, textString = "s", textColor = {26, 134, 96})}));
  end PositionSensor;

  model SpeedSensor "Speed of a flange"
    extends Interfaces.PartialAbsoluteSensor;
    RealOutput v(unit = "m/s") = der(flange.s) "The speed"
      annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
    annotation(Icon(graphics = {
      Text(extent = {{-50, -46}, {50, -8}}, textString = "v", textColor = {26, 134, 96})}));
  end SpeedSensor;

  model AccSensor "Acceleration of a flange"
    extends Interfaces.PartialAbsoluteSensor;
    SI.Velocity v = der(flange.s) "Speed";
    RealOutput a(unit = "m/s2") = der(v) "The acceleration"
      annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
    annotation(Icon(graphics = {
      Text(extent = {{-50, -46}, {50, -8}}, textString = "a", textColor = {26, 134, 96})}));
  end AccSensor;

  model RelPositionSensor "How far flange_b is ahead of flange_a"
    extends Interfaces.PartialRelativeSensor;
    RealOutput s_rel(unit = "m") = flange_b.s - flange_a.s "The difference"
      annotation(Placement(transformation(origin = {0, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  equation
    flange_a.f = 0;
    annotation(Icon(graphics = {
      Line(points = {{0, -50}, {0, -100}}, color = {52, 64, 140}),
      Text(extent = {{-50, -46}, {50, -8}}, textString = "s", textColor = {26, 134, 96})}));
  end RelPositionSensor;

  model RelSpeedSensor "How much faster flange_b is than flange_a"
    extends Interfaces.PartialRelativeSensor;
    SI.Position s_rel = flange_b.s - flange_a.s "How far it is ahead";
    RealOutput v_rel(unit = "m/s") = der(s_rel) "The difference in speed"
      annotation(Placement(transformation(origin = {0, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  equation
    flange_a.f = 0;
    annotation(Icon(graphics = {
      Line(points = {{0, -50}, {0, -100}}, color = {52, 64, 140}),
      Text(extent = {{-50, -46}, {50, -8}}, textString = "v", textColor = {26, 134, 96})}));
  end RelSpeedSensor;

  model RelAccSensor "How much more flange_b accelerates than flange_a"
    extends Interfaces.PartialRelativeSensor;
    SI.Position s_rel = flange_b.s - flange_a.s "How far it is ahead";
    SI.Velocity v_rel = der(s_rel) "How much faster it is";
    RealOutput a_rel(unit = "m/s2") = der(v_rel) "The difference in acceleration"
      annotation(Placement(transformation(origin = {0, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  equation
    flange_a.f = 0;
    annotation(Icon(graphics = {
      Line(points = {{0, -50}, {0, -100}}, color = {52, 64, 140}),
      Text(extent = {{-50, -46}, {50, -8}}, textString = "a", textColor = {26, 134, 96})}));
  end RelAccSensor;

  model ForceSensor "Force that passes from flange_a to flange_b"
    extends Interfaces.PartialRelativeSensor;
    RealOutput f(unit = "N") = flange_a.f "The force"
      annotation(Placement(transformation(origin = {-80, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  equation
    flange_b.s = flange_a.s;
    annotation(Icon(graphics = {
      Line(points = {{-50, -50}, {-80, -80}, {-80, -100}}, color = {52, 64, 140}),
      Text(extent = {{-50, -46}, {50, -8}}, textString = "f", textColor = {26, 134, 96})}));
  end ForceSensor;

  model PowerSensor "Power that passes from flange_a to flange_b"
    extends Interfaces.PartialRelativeSensor;
    RealOutput power(unit = "W") = flange_a.f*der(flange_a.s) "The power"
      annotation(Placement(transformation(origin = {-80, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  equation
    flange_b.s = flange_a.s;
    annotation(Icon(graphics = {
      Line(points = {{-50, -50}, {-80, -80}, {-80, -100}}, color = {52, 64, 140}),
      Text(extent = {{-50, -46}, {50, -8}}, textString = "W", textColor = {26, 134, 96})}));
  end PowerSensor;

  model MultiSensor "Force, speed and power between two flanges"
    extends Interfaces.PartialRelativeSensor;
    RealOutput power(unit = "W") = f*v "Power from flange_a to flange_b"
      annotation(Placement(transformation(origin = {-60, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
    RealOutput f(unit = "N") = flange_a.f "Force from flange_a to flange_b"
      annotation(Placement(transformation(origin = {0, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
    RealOutput v(unit = "m/s") = der(flange_a.s) "Speed"
      annotation(Placement(transformation(origin = {60, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  equation
    flange_b.s = flange_a.s;
    annotation(Icon(graphics = {
      Line(points = {{0, -50}, {0, -100}}, color = {52, 64, 140}),
      Line(points = {{-60, -100}, {-60, -84}, {60, -84}, {60, -100}}, color = {52, 64, 140})}));
  end MultiSensor;
end Sensors;
