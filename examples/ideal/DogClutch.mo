model DogClutch "Two flywheels become one, with a jolt"
  import Modelica.Units.SI;

  parameter SI.Inertia J1(min = 0.2, max = 5) = 1 "Driven flywheel";
  parameter SI.Inertia J2(min = 0.2, max = 5) = 3 "Idle flywheel";
  parameter SI.Torque drive(min = 0, max = 50) = 20 "Torque on the first";
  Boolean engaged = time >= 1 and time < 2;
  SI.AngularVelocity w1(start = 80, fixed = true) "Speed of the first";
  SI.AngularVelocity w2(start = 0, fixed = true) "Speed of the second";
  SI.Torque tau "Torque through the clutch";
equation
  J1*der(w1) = drive - tau;
  J2*der(w2) = tau;
  if engaged then
    w1 = w2;
  else
    tau = 0;
  end if;

  annotation(experiment(StopTime = 3, Interval = 0.01),
    Documentation(info = "<html>
<p>The teeth of a dog clutch cannot slip. While it is open, its torque is known
and the model has two states. While it is engaged, the speeds are equal and one
state is left. <b>Equations</b> shows both under <b>Modes</b>.</p>
<p>Engaging takes an impulse of torque. It keeps the angular momentum, so the
common speed is (J1 w1 + J2 w2)/(J1 + J2). Letting go takes none.</p>
<p><b>Try:</b> which share of <code>drive</code> passes through the engaged
clutch? Change <code>J2</code> to check.</p>
</html>",
      figures = {Figure(title = "Dog clutch", preferred = true, plots = {
        Plot(title = "Speed", curves = {
          Curve(y = w1),
          Curve(y = w2)}),
        Plot(title = "Torque through the clutch", curves = {
          Curve(y = tau)})})}));
end DogClutch;
