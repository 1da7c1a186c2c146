within Modelica.Blocks;
package Nonlinear "Limits, dead zones and delays"
  extends Modelica.Icons.Package;

  block Limiter "Keeps a signal between two limits"
    extends Interfaces.SISO;
    parameter Real uMax(start = 1) "Upper limit";
    parameter Real uMin = -uMax "Lower limit";
    parameter Boolean strict = false "Whether the solver passes the limits without an event"
      annotation(Evaluate = true);
    parameter Types.LimiterHomotopy homotopyType = Types.LimiterHomotopy.Linear "What stands in for the limits at first"
      annotation(Evaluate = true);
  protected
    Real limited = if strict then max(uMin, min(uMax, u)) else smooth(0, if u < uMin then uMin elseif u > uMax then uMax
      else u);
  equation
    assert(uMin <= uMax, "uMin is above uMax");
    if homotopyType == Types.LimiterHomotopy.NoHomotopy then
      y = limited;
    else
      y = homotopy(limited, if homotopyType == Types.LimiterHomotopy.UpperLimit then uMax
        elseif homotopyType == Types.LimiterHomotopy.LowerLimit then uMin else u);
    end if;
    annotation(Icon(graphics = {
      Line(points = {{-80, 0}, {80, 0}}, color = {150, 158, 170}),
      Line(points = {{0, -80}, {0, 80}}, color = {150, 158, 170}),
      Line(points = {{-78, -50}, {-38, -50}, {38, 50}, {78, 50}}, color = {52, 64, 140}, thickness = 0.5),
      Text(extent = {{-150, -136}, {150, -108}}, textString = "max=%uMax", textColor = {96, 108, 126})}));
  end Limiter;

  block VariableLimiter "Keeps a signal between two others"
    extends Interfaces.SISO;
    RealInput limit1 "Upper limit" annotation(Placement(transformation(extent = {{-140, 60}, {-100, 100}})));
    RealInput limit2 "Lower limit" annotation(Placement(transformation(extent = {{-140, -100}, {-100, -60}})));
    parameter Boolean strict = false "Whether the solver passes the limits without an event"
      annotation(Evaluate = true);
  equation
    y = if strict then max(limit2, min(limit1, u)) else smooth(0, if u < limit2 then limit2
      elseif u > limit1 then limit1 else u);
    annotation(Icon(graphics = {
      Line(points = {{-80, 0}, {80, 0}}, color = {150, 158, 170}),
      Line(points = {{0, -80}, {0, 80}}, color = {150, 158, 170}),
      Line(points = {{-78, -50}, {-38, -50}, {38, 50}, {78, 50}}, color = {52, 64, 140}, thickness = 0.5),
      Line(points = {{-100, 80}, {58, 80}, {58, 72}}, color = {150, 158, 170}),
      Polygon(points = {{58, 52}, {67, 76}, {49, 76}}, lineColor = {150, 158, 170}, fillColor = {150, 158, 170},
        fillPattern = FillPattern.Solid),
      Line(points = {{-100, -80}, {-58, -80}, {-58, -72}}, color = {150, 158, 170}),
      Polygon(points = {{-58, -52}, {-67, -76}, {-49, -76}}, lineColor = {150, 158, 170}, fillColor = {150, 158, 170},
        fillPattern = FillPattern.Solid)}));
  end VariableLimiter;

  block SlewRateLimiter "Follows a signal no faster than a given rate"
    extends Interfaces.SISO(y(start = y_start));
    import Modelica.Blocks.Types.Init;
    parameter Real Rising(min = 0) = 1 "Fastest rise per second";
    parameter Real Falling(max = 0) = -Rising "Fastest fall per second, negative";
    parameter SI.Time Td(min = Modelica.Constants.small) = 0.001 "Lag with which it follows a slow signal";
    parameter Init initType = Init.SteadyState "How it starts" annotation(Evaluate = true);
    parameter Real y_start = 0 "First output";
    parameter Boolean strict = false "Accepted for compatibility; it has no effect here";
  initial equation
    if initType == Init.SteadyState then
      y = u;
    elseif initType <> Init.NoInit then
      y = y_start;
    end if;
  equation
    der(y) = max(Falling, min(Rising, (u - y)/Td));
    annotation(Icon(graphics = {
      Line(points = {{-76, -50}, {-40, -50}, {-40, 50}, {76, 50}}, color = {150, 158, 170}),
      Line(points = {{-76, -50}, {-40, -50}, {30, 50}, {76, 50}}, color = {52, 64, 140}, thickness = 0.5)}));
  end SlewRateLimiter;

  block DeadZone "Ignores a signal until it leaves a band"
    extends Interfaces.SISO;
    parameter Real uMax(start = 1) "Upper limit";
    parameter Real uMin = -uMax "Lower limit";
  equation
    assert(uMin <= uMax, "uMin is above uMax");
    y = homotopy(smooth(0, if u < uMin then u - uMin elseif u > uMax then u - uMax else 0), u);
    annotation(Icon(graphics = {
      Line(points = {{-80, 0}, {80, 0}}, color = {150, 158, 170}),
      Line(points = {{0, -80}, {0, 80}}, color = {150, 158, 170}),
      Line(points = {{-78, -55}, {-28, 0}, {28, 0}, {78, 55}}, color = {52, 64, 140}, thickness = 0.5)}));
  end DeadZone;

  block FixedDelay "Repeats a signal a fixed time later"
    extends Interfaces.SISO;
    parameter SI.Time delayTime(start = 1) "The delay";
  equation
    y = delay(u, delayTime);
    annotation(Icon(graphics = {
      Line(points = {{-80, -45}, {-55, -45}, {-40, 45}, {-25, -45}, {80, -45}}, color = {150, 158, 170}),
      Line(points = {{-80, -45}, {10, -45}, {25, 45}, {40, -45}, {80, -45}}, color = {52, 64, 140}, thickness = 0.5),
      Text(extent = {{-150, -136}, {150, -108}}, textString = "%delayTime", textColor = {96, 108, 126})}));
  end FixedDelay;

  block VariableDelay "Repeats a signal after a delay that may vary"
    extends Interfaces.SISO;
    parameter SI.Time delayMax(min = 0, start = 1) "Longest delay";
    RealInput delayTime "The delay" annotation(Placement(transformation(extent = {{-140, -80}, {-100, -40}})));
  equation
    y = delay(u, delayTime, delayMax);
    annotation(Icon(graphics = {
      Line(points = {{-80, -45}, {-55, -45}, {-40, 45}, {-25, -45}, {80, -45}}, color = {150, 158, 170}),
      Line(points = {{-80, -45}, {10, -45}, {25, 45}, {40, -45}, {80, -45}}, color = {52, 64, 140}, thickness = 0.5),
      Line(points = {{-100, -60}, {-80, -72}, {5, -72}}, color = {150, 158, 170}),
      Polygon(points = {{25, -72}, {1, -63}, {1, -81}}, lineColor = {150, 158, 170}, fillColor = {150, 158, 170},
        fillPattern = FillPattern.Solid)}));
  end VariableDelay;
end Nonlinear;
