model Epidemic "Why an outbreak ends before everyone has caught it"
  parameter Real R0(min = 0.5, max = 8) = 2.5
    "People whom one case infects at first";
  parameter Real days(min = 2, max = 14) = 6 "How long a case is infectious";
  parameter Real immune(min = 0, max = 0.95) = 0
    "Share that is immune from the start";
  Real S(start = 0.999 - immune, fixed = true) "Susceptible share";
  Real I(start = 0.001, fixed = true) "Infectious share";
  Real R "Recovered or immune share";
equation
  der(S) = -R0/days*S*I;
  der(I) = R0/days*S*I - I/days;
  S + I + R = 1;

  annotation(experiment(StopTime = 150, Tolerance = 1e-8),
    Documentation(info = "<html>
<p>Time counts days here. Cases rise while each infects more than one other, so
they peak when <code>S</code> has fallen to 1/R0. The last equation has no
derivative: algebraic and differential equations mix freely.</p>
<p><b>Try:</b> find the smallest <code>immune</code> share that prevents an
outbreak, and compare it with 1 - 1/R0.</p>
</html>",
      figures = {Figure(title = "An epidemic", preferred = true, plots = {
        Plot(title = "Shares of the population", curves = {
          Curve(y = S, legend = "susceptible"),
          Curve(y = I, legend = "infectious"),
          Curve(y = R, legend = "recovered")})})}));
end Epidemic;
