model ThreeWays "Forces, energies and power lead to the same motion"
  parameter Real m(min = 0.5, max = 5) = 2 "Mass";
  parameter Real k(min = 10, max = 200) = 50 "Stiffness";
  parameter Real c(min = 0, max = 20) = 1.5 "Damping";
  parameter Real F(min = 0, max = 20) = 10 "Push";

  ByForces newton(m = m, k = k, c = c, F = F);
  ByEnergies lagrange(m = m, k = k, c = c, F = F);
  ByPower paynter(m = m, k = k, c = c, F = F);

  model ByForces "Balance the forces on the mass"
    parameter Real m, k, c, F;
    Real x(start = 0, fixed = true), v(start = 0, fixed = true);
  equation
    der(x) = v;
    m*der(v) = F - k*x - c*v;
  end ByForces;

  lagrangian ByEnergies "State the energies, and let the forces follow"
    parameter Real m, k, c, F;
    coordinate Real x;
  energy
    kinetic m*der(x)^2/2;
    potential k*x^2/2;
    dissipation c*der(x)^2/2;
    force F on x;
  end ByEnergies;

  bondgraph ByPower "Say where the power goes"
    parameter Real m, k, c, F;
    Se push(e = F);
    I mass(I = m);
    C spring(C = 1/k);
    R damper(R = c);
    J1 speed;
  bonds
    push -> speed;
    speed -> mass, spring, damper;
  end ByPower;

  annotation(experiment(StopTime = 5, Tolerance = 1e-8),
    Documentation(info = "<html>
<p>A mass on a spring and a damper is pushed by a constant force. The first
class balances forces, the second states energies, and the third draws the flow
of power. The plot shows three curves, exactly on top of each other.</p>
<p><b>Try:</b> open the derivation of <code>lagrange</code>, then of
<code>paynter</code>, and find Newton's equation in each.</p>
</html>",
      figures = {Figure(title = "One oscillator, three ways", preferred = true, plots = {
        Plot(title = "Displacement", curves = {
          Curve(y = newton.x, legend = "forces"),
          Curve(y = lagrange.x, legend = "energies"),
          Curve(y = paynter.spring.q, legend = "power")})})}));
end ThreeWays;
