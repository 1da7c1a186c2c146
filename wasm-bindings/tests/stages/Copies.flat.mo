model Copies "Each copy has its own variables, and the equations that its own structure asks for"
  model Lag
    parameter Integer order = 1;
    parameter Boolean leaks = false;
    parameter Real T = 1, rate = 1/T;
    Real x[order](each start = T, each fixed = true);
  equation
    der(x) = -rate*x - (if leaks then x else 0*x);
  end Lag;
  Lag plain[3](T = {1, 2, 3});
  Lag longer(order = 2), leaking(leaks = true);
end Copies;
