model MotorServo "A geared motor holds its angle against a load"
  import Modelica.Blocks;
  import Modelica.Electrical.Analog;
  import Modelica.Mechanics.Rotational;
  import Modelica.Units.SI;

  parameter Real gain(min = 5, max = 200) = 40 "Volts per radian of error";
  parameter SI.Time Ti(min = 0.03, max = 2) = 0.25 "Integral time";
  parameter SI.Torque weight(min = 0, max = 15) = 6
    "Load that comes on after 1.5 s";

  Blocks.Sources.Step target(height = 1, startTime = 0.1)
    annotation(Placement(transformation(extent = {{-140, -10}, {-120, 10}})));
  Blocks.Continuous.LimPID controller(
    controllerType = Blocks.Types.SimpleController.PI, k = gain, Ti = Ti,
    yMax = 24)
    annotation(Placement(transformation(extent = {{-100, -10}, {-80, 10}})));
  Analog.Sources.SignalVoltage supply
    annotation(Placement(transformation(origin = {-50, 0}, extent = {{10, -10}, {-10, 10}}, rotation = 90)));
  Analog.Basic.Resistor winding(R = 2)
    annotation(Placement(transformation(extent = {{-40, 20}, {-20, 40}})));
  Analog.Basic.Inductor coil(L = 0.005, i(fixed = true))
    annotation(Placement(transformation(extent = {{-10, 20}, {10, 40}})));
  Analog.Basic.RotationalEMF motor(k = 0.05)
    annotation(Placement(transformation(extent = {{10, -10}, {30, 10}})));
  Analog.Basic.Ground ground
    annotation(Placement(transformation(extent = {{-30, -40}, {-10, -20}})));
  Rotational.Components.Inertia rotor(J = 2e-5)
    annotation(Placement(transformation(extent = {{40, -10}, {60, 10}})));
  Rotational.Components.IdealGear gear(ratio = 50)
    annotation(Placement(transformation(extent = {{70, -10}, {90, 10}})));
  Rotational.Components.Inertia arm(J = 0.05, phi(fixed = true),
    w(fixed = true))
    annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
  Rotational.Sources.TorqueStep load(stepTorque = -weight, offsetTorque = 0,
    startTime = 1.5)
    annotation(Placement(transformation(extent = {{160, -10}, {140, 10}})));
  Rotational.Sensors.AngleSensor encoder
    annotation(Placement(transformation(extent = {{90, -60}, {70, -40}})));
equation
  connect(target.y, controller.u_s)
    annotation(Line(points = {{-119, 0}, {-102, 0}}, color = {52, 64, 140}));
  connect(controller.y, supply.v)
    annotation(Line(points = {{-79, 0}, {-62, 0}}, color = {52, 64, 140}));
  connect(supply.p, winding.p)
    annotation(Line(points = {{-50, 10}, {-50, 30}, {-40, 30}}, color = {24, 100, 200}));
  connect(winding.n, coil.p)
    annotation(Line(points = {{-20, 30}, {-10, 30}}, color = {24, 100, 200}));
  connect(coil.n, motor.p)
    annotation(Line(points = {{10, 30}, {20, 30}, {20, 10}}, color = {24, 100, 200}));
  connect(motor.n, ground.p)
    annotation(Line(points = {{20, -10}, {20, -11}, {-20, -11}, {-20, -20}}, color = {24, 100, 200}));
  connect(supply.n, ground.p)
    annotation(Line(points = {{-50, -10}, {-50, -11}, {-20, -11}, {-20, -20}}, color = {24, 100, 200}));
  connect(motor.flange, rotor.flange_a)
    annotation(Line(points = {{30, 0}, {40, 0}}, color = {45, 55, 72}));
  connect(rotor.flange_b, gear.flange_a)
    annotation(Line(points = {{60, 0}, {70, 0}}, color = {45, 55, 72}));
  connect(gear.flange_b, arm.flange_a)
    annotation(Line(points = {{90, 0}, {100, 0}}, color = {45, 55, 72}));
  connect(arm.flange_b, load.flange)
    annotation(Line(points = {{120, 0}, {140, 0}}, color = {45, 55, 72}));
  connect(encoder.flange, arm.flange_b)
    annotation(Line(points = {{90, -50}, {123, -50}, {123, 0}, {120, 0}}, color = {45, 55, 72}));
  connect(encoder.phi, controller.u_m)
    annotation(Line(points = {{69, -50}, {-90, -50}, {-90, -12}}, color = {52, 64, 140}));

  annotation(experiment(StopTime = 3),
    Diagram(coordinateSystem(extent = {{-150, -70}, {170, 50}})),
    Documentation(info = "<html>
<p>Signals, a circuit and a drive train meet in one model. The controller turns
the error in angle into a voltage, the motor turns current into torque, and the
gear trades speed for more of it.</p>
<p>When the load comes on, the arm sags until the integral term has built up the
current that carries it.</p>
<p><b>Try:</b> raise <code>gain</code> to stiffen the servo, then shorten
<code>Ti</code> until it rings.</p>
</html>",
      figures = {Figure(title = "Motor servo", preferred = true, plots = {
        Plot(title = "Angle", curves = {
          Curve(y = target.y, legend = "wanted"),
          Curve(y = arm.phi, legend = "actual")}),
        Plot(title = "Motor current", curves = {
          Curve(y = coil.i)})})}));
end MotorServo;
