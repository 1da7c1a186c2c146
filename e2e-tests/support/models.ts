// Models with closed-form solutions, so that tests can check the numbers on the page.

/** x = exp(−k t) */
export const DECAY = `model Decay
  parameter Real k(unit = "1/s", min = 0, max = 4) = 1 "Rate of decay";
  Real x(start = 1, fixed = true, unit = "m") "Distance left";
equation
  der(x) = -k*x;
  annotation(experiment(StopTime = 1));
end Decay;
`;

/** T = 20 °C + 60 K · exp(−t/tau), and a point on the unit circle at the angle w t. */
export const BENCH = `model Bench
  parameter Real Tair(unit = "K", displayUnit = "degC") = 293.15;
  parameter Real tau(unit = "s") = 2;
  parameter Real w(unit = "rad/s") = 2;
  Real T(start = 353.15, fixed = true, unit = "K", displayUnit = "degC");
  Real phi(unit = "rad", displayUnit = "deg") = w*time;
  Real x = cos(phi);
  Real y = sin(phi);
  discrete Real step(start = 0, fixed = true);
equation
  tau*der(T) = Tair - T;
  when time > 1.0007 then
    step = 1;
  end when;
  annotation(experiment(StopTime = 2));
end Bench;
`;

/** A red ball that moves along x. */
export const GLIDER = `model Glider
  parameter Real v = 1;
  Real x(start = -1, fixed = true);
  Modelica.Mechanics.MultiBody.Visualizers.Advanced.Shape ball(shapeType = "sphere",
    r = {x, 0, 0}, r_shape = {-0.3, 0, 0}, length = 0.6, width = 0.6, height = 0.6, color = {255, 0, 0});
equation
  der(x) = v;
  annotation(experiment(StopTime = 2));
end Glider;
`;

/** Hours of work for the solver. */
export const LONG = `model Long
  Real x(start = 1, fixed = true), v(start = 0, fixed = true);
equation
  der(x) = v;
  der(v) = -1e6*x;
  annotation(experiment(StopTime = 1e6, Interval = 10));
end Long;
`;

/** Charges to 1 − exp(−1) V at the stop time. */
export const FILTER = `model Filter
  import Modelica.Electrical.Analog;
  Analog.Sources.ConstantVoltage source(V = 1);
  Analog.Basic.Resistor resistor(R = 1000);
  Analog.Basic.Capacitor capacitor(C = 1e-3, v(start = 0, fixed = true));
  Analog.Basic.Ground ground;
equation
  connect(source.p, resistor.p);
  connect(resistor.n, capacitor.p);
  connect(capacitor.n, source.n);
  connect(source.n, ground.p);
end Filter;
`;
