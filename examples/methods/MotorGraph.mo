bondgraph MotorGraph "A gyrator, a transformer, and an inertia that is no state"
  parameter Real U(min = 0, max = 24) = 12 "Supply voltage";
  parameter Real R(min = 0.2, max = 5) = 1 "Resistance of the winding";
  parameter Real L(min = 0.005, max = 0.2) = 0.05 "Its inductance";
  parameter Real k(min = 0.05, max = 1) = 0.3 "Torque per current";
  parameter Real J_m(min = 0.002, max = 0.05) = 0.01 "Inertia of the rotor";
  parameter Real J_l(min = 0.05, max = 2) = 0.5 "Inertia of the load";
  parameter Real N(min = 1, max = 20) = 5 "Gear ratio";
  parameter Real b(min = 0, max = 3) = 0.4 "Friction of the load";

  Se supply(e = U, domain = Domain.Electrical);
  R winding(R = R), bearing(R = b);
  I coil(I = L), rotor(I = J_m), load(I = J_l);
  GY motor(r = k);
  TF gear(n = 1/N);
  J1 current, fast(domain = Domain.Rotational),
    slow(domain = Domain.Rotational);
bonds
  supply -> current;
  current -> winding, coil, motor;
  motor -> fast;
  fast -> rotor, gear;
  gear -> slow;
  slow -> load, bearing;

  annotation(experiment(StopTime = 2.5, Tolerance = 1e-8),
    Documentation(info = "<html>
<p>The motor is a gyrator: it turns a flow, the current, into an effort, the
torque. The gear is a transformer. Neither stores or loses power.</p>
<p>The gear ties the load to the rotor, so only one of them can have a speed of
its own. The other ends up in derivative causality, and three stores give two
states.</p>
<p><b>Try:</b> find the step at which the load loses its freedom. Which
<code>N</code> accelerates it best?</p>
</html>",
      figures = {Figure(title = "DC motor with a gear", preferred = true, plots = {
        Plot(title = "Speed of the load", curves = {
          Curve(y = load.f)}),
        Plot(title = "Current", curves = {
          Curve(y = coil.f)})})}));
end MotorGraph;
