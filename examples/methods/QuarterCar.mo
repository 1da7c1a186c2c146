bondgraph QuarterCar "A wheel and its share of the body go over a bump"
  import Modelica.Constants.pi;

  parameter Real M(min = 150, max = 600) = 300 "A quarter of the body";
  parameter Real m(min = 15, max = 80) = 40 "The wheel";
  parameter Real k(min = 5000, max = 60000) = 20000 "Stiffness of the spring";
  parameter Real b(min = 0, max = 6000) = 1500 "Damping";
  parameter Real k_t(min = 5e4, max = 4e5) = 180000 "Stiffness of the tyre";
  parameter Real T(min = 0.04, max = 1.5) = 0.25 "Time spent on the bump";

  Real rise = if time > 0.5 and time < 0.5 + T
    then 0.05*pi/T*sin(2*pi*(time - 0.5)/T) else 0
    "Rate at which the road rises";
  Real roadHeight = bodyHeight + spring.q + tyre.q;
  Real bodyHeight(start = 0, fixed = true);

  Sf road(f = rise);
  C tyre(C = 1/k_t), spring(C = 1/k);
  R damper(R = b);
  I wheel(I = m), body(I = M);
  J0 contact, strut;
  J1 hub, travel;
bonds
  road -> contact;
  contact -> tyre, hub;
  hub -> wheel, strut;
  strut -> travel, body;
  travel -> spring, damper;
equation
  der(bodyHeight) = body.f;

  annotation(experiment(StopTime = 3, Interval = 0.004, Tolerance = 1e-8),
    Documentation(info = "<html>
<p>In mechanics a 1-junction is a speed, and a 0-junction is a force that acts
across a difference of speeds. Gravity is left out, so everything is measured
from rest.</p>
<p>The body floats at about 1 Hz and the wheel hops at about 11 Hz. One damper
has to serve both.</p>
<p><b>Try:</b> shorten <code>T</code> to 0.08 s, which is driving faster. Does
more damping help the passengers, or the tyre?</p>
</html>",
      figures = {Figure(title = "Quarter car", preferred = true, plots = {
        Plot(title = "Heights", curves = {
          Curve(y = roadHeight, legend = "road"),
          Curve(y = bodyHeight, legend = "body")}),
        Plot(title = "Extra force on the tyre", curves = {
          Curve(y = tyre.e)})})}));
end QuarterCar;
