package Precision "Models whose solutions are known; problems.js has them"
  model Rod "Heat enters a rod in its slowest mode, while its fastest dies away"
    constant Real pi = 3.141592653589793;
    parameter Integer n = 39;
    Real T[n](start = {sin(n*pi*i/(n + 1)) for i in 1:n}, each fixed = true);
  equation
    for i in 1:n loop
      der(T[i]) = 1000*((if i > 1 then T[i - 1] else 0) - 2*T[i] + (if i < n then T[i + 1] else 0))
        + 10*sin(pi*i/(n + 1))*sin(3*time);
    end for;
  end Rod;

  model Equilibrium "A fast reaction keeps a at the square of b, which is driven along 2 + sin(time)"
    Real a(start = 4, fixed = true), b(start = 2, fixed = true);
  equation
    der(a) = 1e6*(b^2 - a) + 2*b*cos(time);
    der(b) = cos(time) + a - b^2 + ((2 + sin(time))^3 - b^3)/100;
  end Equilibrium;

  model Relaxation "Van der Pol's oscillator, which creeps and then jumps"
    Real x(start = 2, fixed = true), v(start = 0, fixed = true);
  equation
    der(x) = v;
    der(v) = 100*(1 - x^2)*v - x;
  end Relaxation;

  model Spring "Nothing damps it, so the errors of all steps add up"
    Real x(start = 1, fixed = true), v(start = 0, fixed = true);
  equation
    der(x) = v;
    der(v) = -x;
  end Spring;

  model Orbit "An ellipse of eccentricity 0.6, from its nearest point"
    Real x(start = 0.4, fixed = true), y(start = 0, fixed = true);
    Real vx(start = 0, fixed = true), vy(start = 2, fixed = true);
  equation
    der({x, y}) = {vx, vy};
    der({vx, vy}) = -{x, y}/(x^2 + y^2)^1.5;
  end Orbit;

  model Ringing "A fast, barely damped mode rings out under a slow force"
    Real x(start = 1, fixed = true), v(start = 0, fixed = true);
  equation
    der(x) = v;
    der(v) = 1e6*(sin(time) - x) - 10*v;
  end Ringing;

  model Hammer "A mass on a spring rebounds from a wall at its point of rest"
    Real x(start = 1, fixed = true), v(start = 0, fixed = true);
  equation
    der(x) = v;
    der(v) = -x;
    when x < 0 then
      reinit(v, -pre(v));
    end when;
  end Hammer;

  model Thermostat "A heater switches at two temperatures, which a quick sensor makes stiff"
    Real T(start = 1, fixed = true), sensed(start = 1, fixed = true);
    Boolean on(start = true, fixed = true);
  equation
    on = T < 1 or pre(on) and T < 2;
    der(T) = (if on then 3 else 0) - T;
    der(sensed) = 1e6*(T - sensed);
  end Thermostat;

  model Rectifier "Half of a sine, cut off with no event, charges a lag"
    Real v(start = 0, fixed = true);
  equation
    der(v) = (max(0, sin(time)) - v)/50;
  end Rectifier;
end Precision;
