bondgraph PistonGraph "A transformer between pressure and force"
  parameter Real Q(min = 0, max = 4e-4) = 1e-4 "Flow of the pump";
  parameter Real A(min = 5e-4, max = 5e-3) = 1e-3 "Area of the piston";
  parameter Real C(min = 2e-12, max = 1e-10) = 2e-11 "Compliance of the oil";
  parameter Real R(min = 1e9, max = 1e11) = 2e10 "Resistance of the leak";
  parameter Real m(min = 10, max = 500) = 100 "Moving mass";
  parameter Real b(min = 0, max = 5000) = 1000 "Its friction";

  Sf pump(f = Q, domain = Domain.Hydraulic);
  C oil(C = C, q(nominal = 1e-6));
  R leak(R = R), seals(R = b);
  TF piston(n = 1/A);
  I mass(I = m);
  J0 chamber;
  J1 rod(domain = Domain.Translational);
bonds
  pump -> chamber;
  chamber -> oil, leak, piston;
  piston -> rod;
  rod -> mass, seals;

  annotation(experiment(StopTime = 1.5, Tolerance = 1e-8),
    Documentation(info = "<html>
<p>What the pump delivers compresses the oil, leaks away or moves the piston.
The piston's area turns pressure into force, and by the same factor speed into
flow.</p>
<p>A leak usually wastes power. Here it also damps the ringing of the mass on
the oil.</p>
<p><b>Try:</b> lower <code>R</code> to widen the leak, and weigh the calmer
start against the lost speed.</p>
</html>",
      figures = {Figure(title = "Hydraulic piston", preferred = true, plots = {
        Plot(title = "Speed", curves = {
          Curve(y = mass.f)}),
        Plot(title = "Pressure", curves = {
          Curve(y = oil.e)})})}));
end PistonGraph;
