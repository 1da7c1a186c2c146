within Modelica.Blocks;
package Continuous "Linear dynamics and controllers"
  extends Modelica.Icons.Package;
  import Modelica.Blocks.Types.Init;

  block Integrator "Integral of the input"
    extends Accumulator;
  equation
    der(y) = k*u;
    if use_reset then
      when restart then
        reinit(y, target);
      end when;
    end if;
    annotation(Icon(graphics = {
      Text(extent = {{-80, 6}, {80, 62}}, textString = "k", textColor = {52, 64, 140}),
      Line(points = {{-70, 0}, {70, 0}}, color = {52, 64, 140}),
      Text(extent = {{-80, -62}, {80, -6}}, textString = "s", textColor = {52, 64, 140}),
      Text(extent = {{-150, -136}, {150, -108}}, textString = "k=%k", textColor = {96, 108, 126})}));
  end Integrator;

  block LimIntegrator "An integral that stops at its limits"
    extends Accumulator;
    parameter Real outMax(start = 1) "Upper limit";
    parameter Real outMin = -outMax "Lower limit";
    parameter Boolean strict = false "Accepted for compatibility; it has no effect here";
  equation
    der(y) = if y > outMax and k*u > 0 or y < outMin and k*u < 0 then 0 else k*u;
    if use_reset then
      when restart then
        reinit(y, max(outMin, min(outMax, target)));
      end when;
    end if;
    annotation(Icon(graphics = {
      Line(points = {{-76, 76}, {-76, -64}, {80, -64}}, color = {150, 158, 170}),
      Line(points = {{-76, -64}, {10, 45}, {76, 45}}, color = {52, 64, 140}, thickness = 0.5),
      Text(extent = {{0, -55}, {76, -5}}, textString = "1/s", textColor = {52, 64, 140})}));
  end LimIntegrator;

  block Derivative "Rate of change, smoothed by a lag"
    extends Interfaces.SISO;
    parameter Real k = 1 "Gain";
    parameter SI.Time T(min = Modelica.Constants.small) = 0.01 "Time constant of the lag";
    parameter Init initType = Init.NoInit "How it starts" annotation(Evaluate = true);
    parameter Real y_start = 0 "First output";
    parameter Real x_start = 0 "First state";
    output Real x(start = x_start) "The input after the lag";
  initial equation
    if initType == Init.SteadyState then
      x = u;
    elseif initType == Init.InitialState then
      x = x_start;
    elseif initType == Init.InitialOutput then
      x = u - (if abs(k) > 0 then T*y_start/k else 0);
    end if;
  equation
    T*der(x) + x = u;
    y = k*(u - x)/T;
    annotation(Icon(graphics = {
      Text(extent = {{-80, 6}, {80, 62}}, textString = "k s", textColor = {52, 64, 140}),
      Line(points = {{-70, 0}, {70, 0}}, color = {52, 64, 140}),
      Text(extent = {{-80, -62}, {80, -6}}, textString = "T s + 1", textColor = {52, 64, 140})}));
  end Derivative;

  block Der "Exact rate of change, found by differentiating the model"
    extends Interfaces.SISO;
  equation
    y = der(u);
    annotation(Icon(graphics = {
      Text(extent = {{-80, 6}, {80, 62}}, textString = "d", textColor = {52, 64, 140}),
      Line(points = {{-70, 0}, {70, 0}}, color = {52, 64, 140}),
      Text(extent = {{-80, -62}, {80, -6}}, textString = "dt", textColor = {52, 64, 140})}));
  end Der;

  block FirstOrder "A first-order lag"
    extends Interfaces.SISO(y(start = y_start));
    parameter Real k = 1 "Gain";
    parameter SI.Time T(start = 1) "Time constant";
    parameter Init initType = Init.NoInit "How it starts" annotation(Evaluate = true);
    parameter Real y_start = 0 "First output";
  initial equation
    if initType == Init.SteadyState then
      der(y) = 0;
    elseif initType <> Init.NoInit then
      y = y_start;
    end if;
  equation
    T*der(y) + y = k*u;
    annotation(Icon(graphics = {
      Line(points = {{-76, 76}, {-76, -64}, {80, -64}}, color = {150, 158, 170}),
      Line(points = {{-76, -64}, {-45, 50}, {76, 50}}, color = {52, 64, 140}, thickness = 0.5, smooth = Smooth.Bezier),
      Text(extent = {{-150, -136}, {150, -108}}, textString = "T=%T", textColor = {96, 108, 126})}));
  end FirstOrder;

  block SecondOrder "A damped oscillator"
    extends Interfaces.SISO(y(start = y_start));
    parameter Real k = 1 "Gain";
    parameter Real w(start = 1) "Natural angular frequency";
    parameter Real D(start = 1) "Damping ratio";
    parameter Init initType = Init.NoInit "How it starts" annotation(Evaluate = true);
    parameter Real y_start = 0 "First output";
    parameter Real yd_start = 0 "First rate of the output";
    output Real yd(start = yd_start) "Rate of the output";
  initial equation
    if initType == Init.SteadyState then
      yd = 0;
      der(yd) = 0;
    elseif initType <> Init.NoInit then
      y = y_start;
      yd = yd_start;
    end if;
  equation
    der(y) = yd;
    der(yd) + 2*D*w*yd + w^2*y = w^2*k*u;
    annotation(Icon(graphics = {
      Line(points = {{-76, 76}, {-76, -64}, {80, -64}}, color = {150, 158, 170}),
      Line(points = {{-76, -64}, {-66, -26}, {-57, 31}, {-48, 67}, {-38, 63}, {-28, 33}, {-19, 3}, {-10, -9}, {0, 1},
        {10, 20}, {19, 35}, {28, 36}, {38, 27}, {48, 16}, {57, 10}, {66, 12}, {76, 19}}, color = {52, 64, 140},
        thickness = 0.5, smooth = Smooth.Bezier),
      Text(extent = {{-150, -136}, {150, -108}}, textString = "w=%w", textColor = {96, 108, 126})}));
  end SecondOrder;

  block PI "A proportional and integral controller"
    extends Interfaces.SISO;
    parameter Real k = 1 "Gain";
    parameter SI.Time T(start = 1, min = Modelica.Constants.small) "Integral time";
    parameter Init initType = Init.NoInit "How it starts" annotation(Evaluate = true);
    parameter Real y_start = 0 "First output";
    parameter Real x_start = 0 "First state";
    output Real x(start = x_start) "Integral of the input over T";
  initial equation
    if initType == Init.SteadyState then
      der(x) = 0;
    elseif initType == Init.InitialState then
      x = x_start;
    elseif initType == Init.InitialOutput then
      y = y_start;
    end if;
  equation
    T*der(x) = u;
    y = k*(u + x);
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "PI", textColor = {52, 64, 140}),
      Text(extent = {{-150, -136}, {150, -108}}, textString = "k=%k", textColor = {96, 108, 126})}));
  end PI;

  block PID "A proportional, integral and derivative controller"
    extends Interfaces.SISO;
    extends ThreeTerms;
  initial equation
    if initType == Init.SteadyState then
      der(xi) = 0;
      xd = u;
    elseif initType == Init.InitialState then
      xi = xi_start;
      xd = xd_start;
    elseif initType == Init.InitialOutput then
      y = y_start;
      xd = u;
    end if;
  equation
    Ti*der(xi) = u;
    der(xd) = if Td > 0 then Nd*(u - xd)/Td else 0;
    y = k*(u + xi + (if Td > 0 then Nd*(u - xd) else 0));
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "PID", textColor = {52, 64, 140}),
      Text(extent = {{-150, -136}, {150, -108}}, textString = "k=%k", textColor = {96, 108, 126})}));
  end PID;

  block LimPID "A PID controller with a limited output, anti-windup and set-point weights"
    extends Interfaces.SVcontrol;
    extends ThreeTerms(Ti = 0.5, Td = 0.1);
    parameter Types.SimpleController controllerType = Types.SimpleController.PID "Which terms it has"
      annotation(Evaluate = true);
    parameter Real yMax(start = 1) "Upper limit of the output";
    parameter Real yMin = -yMax "Lower limit";
    parameter Real wp(min = 0) = 1 "Share of the set point in the proportional term";
    parameter Real wd(min = 0) = 0 "Share of the set point in the derivative term";
    parameter Real Ni(min = 100*Modelica.Constants.eps) = 0.9 "Time constant of the anti-windup over Ti";
    parameter Boolean withFeedForward = false "Whether it has the input u_ff" annotation(Evaluate = true);
    parameter Real kFF = 1 "Gain of u_ff";
    parameter Types.LimiterHomotopy homotopyType = Types.LimiterHomotopy.Linear "What stands in for the limits at first"
      annotation(Evaluate = true);
    parameter Boolean strict = false "Whether the solver passes the limits without an event"
      annotation(Evaluate = true);
    RealInput u_ff if withFeedForward "Added to the output, within the limits"
      annotation(Placement(transformation(origin = {60, -120}, extent = {{-20, -20}, {20, 20}}, rotation = 90)));
    output Real controlError = u_s - u_m "Set point less measurement";
    Nonlinear.Limiter limiter(uMax = yMax, uMin = yMin, strict = strict, homotopyType = homotopyType,
      u = demand + kFF*forward) "The limits" annotation(Placement(transformation(extent = {{-10, -10}, {10, 10}})));
  protected
    parameter Boolean integrates = controllerType == Types.SimpleController.PI
      or controllerType == Types.SimpleController.PID;
    parameter Boolean anticipates = controllerType == Types.SimpleController.PD
      or controllerType == Types.SimpleController.PID;
    RealOutput forward;
    Real lead = wd*u_s - u_m - xd;
    Real demand = k*(wp*u_s - u_m + xi + (if anticipates and Td > 0 then Nd*lead else 0));
  initial equation
    if integrates and initType == Init.SteadyState then
      der(xi) = 0;
    elseif integrates and initType == Init.InitialState then
      xi = xi_start;
    elseif initType == Init.InitialOutput then
      demand = y_start;
    end if;
    if anticipates and initType == Init.InitialState then
      xd = xd_start;
    elseif anticipates and initType <> Init.NoInit and (integrates or initType == Init.SteadyState) then
      lead = 0;
    end if;
  equation
    connect(u_ff, forward);
    if not withFeedForward then
      forward = 0;
    end if;
    if integrates then
      // Back-calculation: what the limits cut off drains the integral.
      Ti*der(xi) = controlError - (limiter.u - y)/(k*Ni);
    else
      xi = 0;
    end if;
    if anticipates then
      der(xd) = if Td > 0 then Nd*lead/Td else 0;
    else
      xd = 0;
    end if;
    y = limiter.y;
    annotation(Icon(graphics = {
      Text(extent = {{-84, 0}, {84, 76}}, textString = "%controllerType", textColor = {52, 64, 140}),
      Line(points = {{-65, -70}, {-25, -70}, {25, -20}, {65, -20}}, color = {52, 64, 140}, thickness = 0.5)}));
  end LimPID;

  block TransferFunction "A ratio of polynomials in s"
    extends Interfaces.SISO;
    parameter Real b[:] = {1} "Numerator, highest power of s first";
    parameter Real a[:] = {1} "Denominator, highest power of s first";
    parameter Init initType = Init.NoInit "How it starts" annotation(Evaluate = true);
    parameter Real y_start = 0 "First output";
    parameter Real x_start[size(a, 1) - 1] = zeros(size(a, 1) - 1) "First states";
    output Real x[size(a, 1) - 1](start = x_start, each nominal = scale) "u/a(s) and its derivatives, highest first";
  protected
    parameter Integer n = size(a, 1) - 1;
    parameter Real scale = if abs(a[n + 1]) > 0 then 1/abs(a[n + 1]) else 1;
    Real chain[n + 1] = cat(1, {(u - sum(a[2:n + 1] .* x))/a[1]}, x) "x, after one more derivative";
  initial equation
    if initType == Init.SteadyState then
      chain[1:n] = zeros(n);
    elseif initType == Init.InitialState then
      x = x_start;
    elseif initType == Init.InitialOutput then
      y = y_start;
      chain[2:n] = zeros(n - 1);
    end if;
  equation
    der(x) = chain[1:n];
    y = b*chain[n + 2 - size(b, 1):n + 1];
    annotation(Icon(graphics = {
      Text(extent = {{-80, 6}, {80, 62}}, textString = "b(s)", textColor = {52, 64, 140}),
      Line(points = {{-70, 0}, {70, 0}}, color = {52, 64, 140}),
      Text(extent = {{-80, -62}, {80, -6}}, textString = "a(s)", textColor = {52, 64, 140})}));
  end TransferFunction;

  block StateSpace "A linear system given by four matrices"
    extends Interfaces.MIMO(final nin = size(B, 2), final nout = size(C, 1));
    parameter Real A[:, size(A, 1)] = [1, 0; 0, 1] "From states to their rates";
    parameter Real B[size(A, 1), :] = [1; 1] "From inputs to rates";
    parameter Real C[:, size(A, 1)] = [1, 1] "From states to outputs";
    parameter Real D[size(C, 1), size(B, 2)] = zeros(size(C, 1), size(B, 2)) "From inputs to outputs";
    parameter Init initType = Init.NoInit "How it starts" annotation(Evaluate = true);
    parameter Real x_start[size(A, 1)] = zeros(size(A, 1)) "First states";
    parameter Real y_start[size(C, 1)] = zeros(size(C, 1)) "First outputs";
    output Real x[size(A, 1)](start = x_start) "States";
  initial equation
    if initType == Init.SteadyState then
      der(x) = zeros(size(A, 1));
    elseif initType == Init.InitialState then
      x = x_start;
    elseif initType == Init.InitialOutput then
      // Of the states with that output, the one that changes most slowly.
      x = Modelica.Math.Matrices.equalityLeastSquares(A, -B*u, C, y_start - D*u);
    end if;
  equation
    der(x) = A*x + B*u;
    y = C*x + D*u;
    annotation(Icon(graphics = {
      Text(extent = {{-80, 4}, {80, 70}}, textString = "A  B", textColor = {52, 64, 140}),
      Text(extent = {{-80, -70}, {80, -4}}, textString = "C  D", textColor = {52, 64, 140})}));
  end StateSpace;

protected
  partial block Accumulator "An integral that a Boolean can reset"
    extends Interfaces.SISO(y(start = y_start));
    parameter Real k = 1 "Gain";
    parameter Init initType = Init.InitialState "How it starts" annotation(Evaluate = true);
    parameter Real y_start = 0 "First output";
    parameter Boolean use_reset = false "Whether it has the input reset" annotation(Evaluate = true);
    parameter Boolean use_set = false "Whether a reset takes its value from the input set instead of y_start"
      annotation(Evaluate = true);
    BooleanInput reset if use_reset "Resets the output on turning true"
      annotation(Placement(transformation(origin = {60, -120}, extent = {{-20, -20}, {20, 20}}, rotation = 90)));
    RealInput set if use_reset and use_set "Output after a reset"
      annotation(Placement(transformation(origin = {60, 120}, extent = {{-20, -20}, {20, 20}}, rotation = 270)));
  protected
    BooleanOutput restart;
    RealOutput target;
  initial equation
    if initType == Init.SteadyState then
      der(y) = 0;
    elseif initType <> Init.NoInit then
      y = y_start;
    end if;
  equation
    connect(reset, restart);
    connect(set, target);
    if not use_reset then
      restart = false;
    end if;
    if not (use_reset and use_set) then
      target = y_start;
    end if;
  end Accumulator;

  partial block ThreeTerms "Settings and states of a PID controller"
    parameter Real k = 1 "Gain";
    parameter SI.Time Ti(min = Modelica.Constants.small, start = 0.5) "Integral time";
    parameter SI.Time Td(min = 0, start = 0.1) "Derivative time";
    parameter Real Nd(min = Modelica.Constants.small) = 10 "Td over the time constant of the derivative's lag";
    parameter Init initType = Init.InitialState "How it starts" annotation(Evaluate = true);
    parameter Real y_start = 0 "First output";
    parameter Real xi_start = 0 "First value of xi";
    parameter Real xd_start = 0 "First value of xd";
    Real xi(start = xi_start) "The integral term, before the gain";
    Real xd(start = xd_start) "The derivative term's input, after its lag";
  end ThreeTerms;
end Continuous;
