package Oracle "Comparisons and physical quantities that the library's tests share"

  function near "Whether a value is right, relatively where it is large"
    input Real actual, expected;
    input Real tolerance = 1e-5;
    output Boolean result;
  algorithm
    result := abs(actual - expected) <= tolerance*max(1, abs(expected));
  end near;

  function nearAll "Whether every element is right"
    input Real actual[:];
    input Real expected[size(actual, 1)];
    input Real tolerance = 1e-5;
    output Boolean result;
  algorithm
    result := max(abs(actual - expected)) <= tolerance*max(1, max(abs(expected)));
  end nearAll;

  function energy "Kinetic and potential energy of a rigid body under standard gravity"
    input Real m, r_CM[3], I[3, 3], r_0[3], v_0[3], T[3, 3], w[3];
    output Real result;
  protected
    Real v[3] = v_0 + cross(w, r_CM)*T;
  algorithm
    result := m*v*v/2 + w*I*w/2 + m*9.80665*(r_0[2] + r_CM*T[:, 2]);
  end energy;

  model Conserved "Fails when a quantity leaves its first value"
    input Real value;
    parameter Real tolerance = 1e-5;
    parameter Real first(fixed = false);
  initial equation
    first = value;
  equation
    assert(near(value, first, tolerance), "a conserved quantity has drifted");
  end Conserved;

  model Integral "Integrates from zero"
    input Real rate;
    Real y(start = 0, fixed = true);
  equation
    der(y) = rate;
  end Integral;
end Oracle;
