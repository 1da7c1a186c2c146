package FunctionTests "Functions and constants, against identities and known values"
  import Modelica.{Constants, Math};
  import Modelica.Constants.pi;
  import Modelica.Mechanics.MultiBody.Frames;
  import Modelica.Units.Conversions.*;
  import Oracle.*;
  import TM = Modelica.Mechanics.MultiBody.Frames.TransformationMatrices;

  model Scalars
    Real x = 0.1 + time;
  equation
    assert(nearAll({Math.asin(Math.sin(x)), Math.acos(Math.cos(x)), Math.atan(Math.tan(x)), Math.log(Math.exp(x))},
      fill(x, 4)), "{Math.asin(Math.sin(x)), Math.acos(Math.cos(x)), Math.atan(Math.tan(x)), Math.log(Math.exp(x))}");
    assert(nearAll({Math.asinh(Math.sinh(-x)), Math.acosh(Math.cosh(x)), Math.log10(10^x)}, {-x, x, x}),
      "{Math.asinh(Math.sinh(-x)), Math.acosh(Math.cosh(x)), Math.log10(10^x)}");
    assert(near(Math.tanh(x), sinh(x)/cosh(x)), "Math.tanh(x)");
    assert(nearAll({Math.atan2(sin(x), cos(x)), Math.atan3(sin(x), cos(x), 13)}, {x, x + 4*pi}),
      "{Math.atan2(sin(x), cos(x)), Math.atan3(sin(x), cos(x), 13)}");
    assert(nearAll({Math.wrapAngle(x - 6*pi), Math.wrapAngle(-x, true)}, {x, 2*pi - x}),
      "{Math.wrapAngle(x - 6*pi), Math.wrapAngle(-x, true)}");
    assert(Math.isEqual(x, x + 1e-9, 1e-8) and not Math.isEqual(x, 2*x),
      "Math.isEqual(x, x + 1e-9, 1e-8) and not Math.isEqual(x, 2*x)");
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end Scalars;

  model Arrays
    Real v[2] = {3, -4}*(1 + time);
    Real A[3, 3] = [0, 2, 1; 1, time, 0; 3, 0, 1];
    Real between = Math.Vectors.interpolate({0, 1, 3}, {0, 2, 3}, 1 + 3*time);
  equation
    assert(nearAll({Math.Vectors.length(v), Math.Vectors.norm(v), Math.Vectors.norm(v, 1),
      Math.Vectors.norm(v, Constants.inf)}, {5, 5, 7, 4}*(1 + time)),
      "{Math.Vectors.length(v), Math.Vectors.norm(v), Math.Vectors.norm(v, 1), Math.Vectors.norm(v, Constants.inf)}");
    assert(nearAll(Math.Vectors.normalize(v), {0.6, -0.8}), "Math.Vectors.normalize(v)");
    assert(nearAll(Math.Vectors.reverse(Math.Vectors.normalizeWithAssert(v)), {-0.8, 0.6}),
      "Math.Vectors.reverse(Math.Vectors.normalizeWithAssert(v))");
    assert(near(between, 2 + 1.5*time), "between");
    assert(nearAll(Math.Matrices.solve(A, A*{1, 2, 3}), {1, 2, 3}), "Math.Matrices.solve(A, A*{1, 2, 3})");
    assert(nearAll(Math.Matrices.inv(A)*A*{1, 2, 3}, {1, 2, 3}), "Math.Matrices.inv(A)*A*{1, 2, 3}");
    assert(near(Math.Matrices.trace(Math.Matrices.solve2(A, 2*A)), 6),
      "Math.Matrices.trace(Math.Matrices.solve2(A, 2*A))");
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end Arrays;

  model Units
    parameter Modelica.Units.SI.Temperature boiling = 373.15;
  equation
    assert(nearAll({to_degC(boiling), to_degF(boiling), from_degC(100), from_degF(212)}, {100, 212, boiling, boiling}),
      "{to_degC(boiling), to_degF(boiling), from_degC(100), from_degF(212)}");
    assert(nearAll({to_deg(pi), from_deg(90), to_rpm(pi), from_rpm(60), to_Hz(pi), from_Hz(1)},
      {180, pi/2, 30, 2*pi, 0.5, 2*pi}), "{to_deg(pi), from_deg(90), to_rpm(pi), from_rpm(60), to_Hz(pi), from_Hz(1)}");
    assert(nearAll({to_kmh(10), from_kmh(72), to_litre(0.002), from_litre(3000), to_bar(2e5), to_unit1(4)},
      {36, 20, 2, 3, 2, 4}), "{to_kmh(10), from_kmh(72), to_litre(0.002), from_litre(3000), to_bar(2e5), to_unit1(4)}");
    assert(nearAll({to_day(from_hour(48)), to_hour(from_minute(90)), to_minute(from_day(0.1)), from_minute(1)},
      {2, 1.5, 144, 60}), "{to_day(from_hour(48)), to_hour(from_minute(90)), to_minute(from_day(0.1)), from_minute(1)}");
    assert(nearAll({to_Ah(7200), from_Ah(0.01), to_kWh(from_Wh(500)), to_Wh(from_kWh(0.1)), from_Wh(0.01),
      from_bar(1e-4)}, {2, 36, 0.5, 100, 36, 10}),
      "{to_Ah(7200), from_Ah(0.01), to_kWh(from_Wh(500)), to_Wh(from_kWh(0.1)), from_Wh(0.01), from_bar(1e-4)}");
    assert(near(Constants.R/(Constants.k*Constants.N_A), 1, 1e-12), "Constants.R/(Constants.k*Constants.N_A)");
    assert(near(Constants.F/(Constants.q*Constants.N_A), 1, 1e-12), "Constants.F/(Constants.q*Constants.N_A)");
    assert(near(Constants.mu_0*Constants.epsilon_0*Constants.c^2, 1, 1e-12),
      "Constants.mu_0*Constants.epsilon_0*Constants.c^2");
    assert(near(15*Constants.sigma*Constants.h^3*Constants.c^2/(2*pi^5*Constants.k^4), 1, 1e-12),
      "15*Constants.sigma*Constants.h^3*Constants.c^2/(2*pi^5*Constants.k^4)");
    assert(nearAll({Constants.e, Constants.pi}, {exp(1), acos(-1)}, 1e-15), "{Constants.e, Constants.pi}");
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end Units;

  model Rotations
    Real angles[3] = {0.3 + time, 0.9 - time/2, -1 + 2*time};
    Frames.Orientation R = Frames.axesRotations({3, 1, 2}, angles, {1, -0.5, 2});
    Frames.Orientation euler = Frames.axesRotations({3, 1, 3}, angles, {1, -0.5, 2});
    Frames.Orientation turn = Frames.planarRotation({0, 0.6, 0.8}, time, 1);
    Frames.Orientation both = Frames.absoluteRotation(R, turn);
    Frames.Orientation back = Frames.relativeRotation(both, R);
    Frames.Orientation undone = Frames.inverseRotation(turn);
    Real T[3, 3] = Frames.to_T(both);
    constant Real v[3] = {1, 2, 3};
  equation
    assert(nearAll(Frames.resolve1(Frames.axisRotation(3, time, 1), Frames.axis(1)), {cos(time), sin(time), 0}),
      "Frames.resolve1(Frames.axisRotation(3, time, 1), Frames.axis(1))");
    assert(nearAll(Frames.resolve2(R, Frames.resolve1(R, v)), v), "Frames.resolve2(R, Frames.resolve1(R, v))");
    assert(nearAll(Frames.angularVelocity2(Frames.from_T2(T, der(T))), both.w),
      "Frames.angularVelocity2(Frames.from_T2(T, der(T)))");
    assert(nearAll(Frames.angularVelocity1(both), TM.angularVelocity1(T, der(T))), "Frames.angularVelocity1(both)");
    assert(nearAll(back.T*v, undone.T*v), "back.T*v");
    assert(nearAll(back.w, undone.w), "back.w");
    assert(nearAll(Frames.resolveRelative(v, R, both), turn.T*v), "Frames.resolveRelative(v, R, both)");
    assert(nearAll(Frames.to_T_inv(both)*T*v, v), "Frames.to_T_inv(both)*T*v");
    assert(nearAll(Frames.axesRotationsAngles(R, {3, 1, 2}), angles), "Frames.axesRotationsAngles(R, {3, 1, 2})");
    assert(nearAll(Frames.axesRotationsAngles(euler, {3, 1, 3}), angles),
      "Frames.axesRotationsAngles(euler, {3, 1, 3})");
    assert(near(Frames.planarRotationAngle({0, 0.6, 0.8}, v, turn.T*v), time),
      "Frames.planarRotationAngle({0, 0.6, 0.8}, v, turn.T*v)");
    assert(nearAll(Frames.resolve2(Frames.from_Q({0, 0.6*sin(time/2), 0.8*sin(time/2), cos(time/2)}, v), v), turn.T*v),
      "Frames.resolve2(Frames.from_Q({0, 0.6*sin(time/2), 0.8*sin(time/2), cos(time/2)}, v), v)");
    assert(nearAll(Frames.resolve2(Frames.from_nxy(2*T[1, :], T[1, :] + T[2, :]), v), T*v),
      "Frames.resolve2(Frames.from_nxy(2*T[1, :], T[1, :] + T[2, :]), v)");
    assert(nearAll(Frames.resolve2(Frames.from_nxz(T[1, :], T[3, :]), v), T*v),
      "Frames.resolve2(Frames.from_nxz(T[1, :], T[3, :]), v)");
    assert(nearAll(Frames.resolveDyade2(Frames.from_T(T, v), diagonal(v))*(T*v), T*(v .* v)),
      "Frames.resolveDyade2(Frames.from_T(T, v), diagonal(v))*(T*v)");
    assert(nearAll(Frames.resolveDyade1(both, diagonal(v))*(v*T), (v .* v)*T),
      "Frames.resolveDyade1(both, diagonal(v))*(v*T)");
    assert(nearAll(Frames.resolve1(Frames.nullRotation(), v), v), "Frames.resolve1(Frames.nullRotation(), v)");
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end Rotations;

  model RotationMatrices
    Real A[3, 3] = TM.axisRotation(1, time), B[3, 3] = TM.planarRotation({0, 1, 0}, 2*time);
    Real T[3, 3] = TM.axesRotations({1, 2, 3}, {time, 2*time, 0});
    constant Real v[3] = {1, 2, 3};
  equation
    assert(nearAll(TM.resolve1(A, {0, 1, 0}), {0, cos(time), sin(time)}), "TM.resolve1(A, {0, 1, 0})");
    assert(nearAll(TM.resolve2(TM.absoluteRotation(A, B), v), T*v), "TM.resolve2(TM.absoluteRotation(A, B), v)");
    assert(nearAll(TM.relativeRotation(A, T)*v, B*v), "TM.relativeRotation(A, T)*v");
    assert(nearAll(TM.inverseRotation(TM.to_T(T))*TM.from_T(T)*v, TM.nullRotation()*v),
      "TM.inverseRotation(TM.to_T(T))*TM.from_T(T)*v");
    assert(nearAll(TM.angularVelocity2(T, der(T)), B*{1, 0, 0} + {0, 2, 0}), "TM.angularVelocity2(T, der(T))");
    annotation(experiment(StopTime = 1, Tolerance = 1e-9));
  end RotationMatrices;
end FunctionTests;
