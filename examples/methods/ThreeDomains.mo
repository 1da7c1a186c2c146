bondgraph ThreeDomains "A circuit, a mass and a water column are one system"
  parameter Real inertia(min = 0.2, max = 4) = 1
    "Inductance, mass or inertance";
  parameter Real compliance(min = 0.02, max = 0.5) = 0.1
    "Of capacitor, spring or tank";
  parameter Real loss(min = 0, max = 8) = 0.8 "Of resistor, damper or pipe";

  Se battery(e = 1, domain = Domain.Electrical);
  Se hand(e = 2, domain = Domain.Translational);
  Se pump(e = 3, domain = Domain.Hydraulic);
  I coil(I = inertia), mass(I = inertia), column(I = inertia);
  C capacitor(C = compliance), spring(C = compliance), tank(C = compliance);
  R resistor(R = loss), damper(R = loss), pipe(R = loss);
  J1 current, speed, discharge;
bonds
  battery -> current;
  current -> coil, capacitor, resistor;
  hand -> speed;
  speed -> mass, spring, damper;
  pump -> discharge;
  discharge -> column, tank, pipe;

  annotation(experiment(StopTime = 10, Tolerance = 1e-8),
    Documentation(info = "<html>
<p>Voltage, force and pressure are all efforts. Current, speed and volume flow
are all flows. The three graphs have the same shape, so charge, stretch and
stored volume follow the same curve, and only the units differ.</p>
<p><b>Try:</b> find the <code>loss</code> at which all three stop overshooting.
It is 2 sqrt(inertia/compliance).</p>
</html>",
      figures = {Figure(title = "One oscillator in three domains", preferred = true, plots = {
        Plot(title = "Charge", curves = {
          Curve(y = capacitor.q)}),
        Plot(title = "Stretch", curves = {
          Curve(y = spring.q)}),
        Plot(title = "Volume", curves = {
          Curve(y = tank.q)})})}));
end ThreeDomains;
