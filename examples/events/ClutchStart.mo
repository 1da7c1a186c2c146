model ClutchStart "Two shafts slip, heat up and lock"
  import Modelica.Blocks;
  import Modelica.Mechanics.Rotational;
  import Modelica.Thermal.HeatTransfer;
  import Modelica.Units.SI;

  parameter SI.Time engage(min = 0.05, max = 3) = 1
    "Time taken to release the pedal";
  parameter SI.Torque drive(min = 0, max = 100) = 40 "Torque of the engine";

  Rotational.Sources.ConstantTorque torque(tau_constant = drive)
    annotation(Placement(transformation(extent = {{-70, -10}, {-50, 10}})));
  Rotational.Components.Inertia engine(J = 0.4, phi(fixed = true),
    w(start = 150, fixed = true))
    annotation(Placement(transformation(extent = {{-30, -10}, {-10, 10}})));
  Rotational.Components.Clutch clutch(fn_max = 2000, cgeo = 0.15,
    useHeatPort = true)
    annotation(Placement(transformation(extent = {{10, -10}, {30, 10}})));
  Rotational.Components.Inertia car(J = 1.2, phi(fixed = true),
    w(start = 0, fixed = true))
    annotation(Placement(transformation(extent = {{50, -10}, {70, 10}})));
  Blocks.Sources.Ramp pedal(duration = engage, startTime = 0.2)
    annotation(Placement(transformation(extent = {{-30, 30}, {-10, 50}})));
  HeatTransfer.Components.HeatCapacitor lining(C = 400, T(fixed = true))
    annotation(Placement(transformation(extent = {{-30, -50}, {-10, -30}})));
equation
  connect(torque.flange, engine.flange_a)
    annotation(Line(points = {{-50, 0}, {-30, 0}}, color = {45, 55, 72}));
  connect(engine.flange_b, clutch.flange_a)
    annotation(Line(points = {{-10, 0}, {10, 0}}, color = {45, 55, 72}));
  connect(clutch.flange_b, car.flange_a)
    annotation(Line(points = {{30, 0}, {50, 0}}, color = {45, 55, 72}));
  connect(pedal.y, clutch.f_normalized)
    annotation(Line(points = {{-9, 40}, {20, 40}, {20, 11}}, color = {52, 64, 140}));
  connect(clutch.heatPort, lining.port)
    annotation(Line(points = {{10, -10}, {10, -51}, {-20, -51}, {-20, -50}}, color = {206, 66, 43}));

  annotation(experiment(StopTime = 3),
    Diagram(coordinateSystem(extent = {{-80, -80}, {80, 60}})),
    Documentation(info = "<html>
<p>While the clutch slips, it slows the engine and speeds up the car with the
same torque. Once the speeds meet it locks, and the two turn as one. The kinetic
energy that went missing has warmed the lining.</p>
<p><b>Try:</b> set <code>drive</code> to zero and vary <code>engage</code>. Does
a gentler start change the heat?</p>
</html>",
      figures = {Figure(title = "Letting in a clutch", preferred = true, plots = {
        Plot(title = "Speeds", curves = {
          Curve(y = engine.w, legend = "engine"),
          Curve(y = car.w, legend = "car")}),
        Plot(title = "Lining", curves = {
          Curve(y = lining.T)})})}));
end ClutchStart;
