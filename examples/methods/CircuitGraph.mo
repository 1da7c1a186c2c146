bondgraph CircuitGraph "From junctions to state equations, stroke by stroke"
  parameter Real E(min = 0, max = 20) = 10 "Voltage of the battery";
  parameter Real R1(min = 0.1, max = 10) = 2 "Resistance of the wire";
  parameter Real R2(min = 1, max = 100) = 10 "Resistance of the load";
  parameter Real L(min = 0.05, max = 2) = 0.5 "Inductance";
  parameter Real C(min = 0.001, max = 0.05) = 0.01 "Capacitance";

  Se battery(e = E, domain = Domain.Electrical);
  R wire(R = R1), load(R = R2);
  I coil(I = L);
  C capacitor(C = C);
  J1 series "One current";
  J0 parallel "One voltage";
bonds
  battery -> series;
  series -> wire, coil, parallel;
  parallel -> capacitor, load;

  annotation(experiment(StopTime = 1, Tolerance = 1e-8),
    Documentation(info = "<html>
<p>Parts in series share a current and meet at a 1-junction. Parts in parallel
share a voltage and meet at a 0-junction. Each bond carries a voltage and a
current, whose product is the power along its half arrow.</p>
<p>The states are what the stores have gathered: the coil's flux linkage and the
capacitor's charge.</p>
<p><b>Try:</b> step through the derivation, and before each step predict where
the next causal stroke goes.</p>
</html>",
      figures = {Figure(title = "A circuit as a bond graph", preferred = true, plots = {
        Plot(title = "Capacitor voltage", curves = {
          Curve(y = capacitor.e)}),
        Plot(title = "Coil current", curves = {
          Curve(y = coil.f)})})}));
end CircuitGraph;
