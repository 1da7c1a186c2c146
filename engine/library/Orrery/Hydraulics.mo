within Orrery;
package Hydraulics "Lumped hydraulics of a nearly incompressible liquid; pressures are above the atmosphere's"
  extends Modelica.Icons.Package;
  import Modelica.Blocks.Interfaces.{RealInput, RealOutput};
  import Modelica.Constants.{g_n, pi};
  import Modelica.Mechanics.{Rotational, Translational};
  import Modelica.Units.SI;

  connector Port "An opening for liquid"
    SI.Pressure p(nominal = 1e4) "Pressure";
    flow SI.VolumeFlowRate V_flow(nominal = 1e-4) "Flow into the component";
    annotation(Icon(graphics = {
      Ellipse(extent = {{-90, -90}, {90, 90}}, lineColor = {14, 140, 176}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{-50, -50}, {50, 50}}, lineColor = {14, 140, 176}, fillColor = {14, 140, 176},
        fillPattern = FillPattern.Solid)}), Diagram(graphics = {
      Ellipse(extent = {{-40, -40}, {40, 40}}, lineColor = {14, 140, 176}, fillColor = {14, 140, 176},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 50}, {150, 86}}, textString = "%name", textColor = {45, 55, 72})}));
  end Port;

  partial model TwoPort "A passage that stores no liquid"
    Port port_a "Inlet" annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
    Port port_b "Outlet" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
    SI.PressureDifference dp = port_a.p - port_b.p "Pressure drop";
    SI.VolumeFlowRate V_flow(start = 0, nominal = 1e-4) "Flow from inlet to outlet";
  equation
    port_a.V_flow = V_flow;
    port_b.V_flow = -V_flow;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {100, 0}}, color = {14, 140, 176}, thickness = 0.5)}));
  end TwoPort;

  model Reservoir "An endless supply or drain at a fixed pressure"
    parameter SI.Pressure p = 0 "The pressure";
    Port port "Its opening" annotation(Placement(transformation(extent = {{-10, 90}, {10, 110}})));
  equation
    port.p = p;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-60, -40}, {60, 10}}, pattern = LinePattern.None, fillColor = {200, 234, 245},
        fillPattern = FillPattern.Solid),
      Line(points = {{-60, 40}, {-60, -40}, {60, -40}, {60, 40}}, color = {45, 55, 72}, thickness = 0.5),
      Line(points = {{0, 100}, {0, -20}}, color = {14, 140, 176}, thickness = 0.5),
      Text(extent = {{-150, -86}, {150, -50}}, textString = "%name", textColor = {45, 55, 72})}));
  end Reservoir;

  model Tank "An open tank with straight walls"
    parameter SI.Area area(min = 0) = 1 "Cross-section";
    parameter SI.Height height = Modelica.Constants.inf "Level at which the run stops because it overflows";
    parameter SI.Density rho = 1000 "Density of the liquid";
    Port port "Opening in the floor" annotation(Placement(transformation(extent = {{-10, -110}, {10, -90}})));
    Port inlet "Pours in from above" annotation(Placement(transformation(extent = {{-10, 90}, {10, 110}})));
    SI.Length level(start = 0) "Depth of the liquid";
    SI.Volume V = area*level "Its volume";
  protected
    function surface "Where the icon shows a level; with no height, one metre is half way up"
      input SI.Length level, height;
      output Real y = 160*max(0, if height < Modelica.Constants.inf then level/height else level/(1 + level)) - 80;
    algorithm
    end surface;
  equation
    area*der(level) = port.V_flow + inlet.V_flow;
    port.p = rho*g_n*level;
    inlet.p = 0;
    assert(level <= height, "the tank overflows");
    assert(level > -1e-3, "more has been drawn from the tank than it held");
    annotation(Icon(graphics = {
      Rectangle(extent = DynamicSelect({{-70, -80}, {70, 20}}, {{-70, -80}, {70, surface(level, height)}}),
        lineColor = {14, 140, 176}, fillColor = {200, 234, 245}, fillPattern = FillPattern.Solid),
      Line(points = {{-70, 80}, {-70, -80}, {70, -80}, {70, 80}}, color = {45, 55, 72}, thickness = 0.5),
      Line(points = {{0, -80}, {0, -100}}, color = {14, 140, 176}, thickness = 0.5),
      Line(points = {{0, 100}, {0, 70}}, color = {14, 140, 176}),
      Polygon(points = {{0, 50}, {9, 74}, {-9, 74}}, lineColor = {14, 140, 176}, fillColor = {14, 140, 176},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-66, -50}, {66, -14}}, textString = "%name", textColor = {45, 55, 72})}));
  end Tank;

  model Pipe "A straight pipe with laminar friction and the inertia of its liquid"
    extends TwoPort;
    parameter SI.Length length(min = 0) = 1 "Length";
    parameter SI.Diameter diameter = 0.01 "Bore";
    parameter SI.Length rise = 0 "Height of the outlet above the inlet";
    parameter SI.Density rho = 1000 "Density of the liquid";
    parameter SI.DynamicViscosity eta = 1e-3 "Viscosity of the liquid";
    parameter Boolean useInertia = true "Whether the flow takes time to change" annotation(Evaluate = true);
  protected
    parameter SI.Area area = pi*diameter^2/4;
    SI.Pressure steady = rho*g_n*rise + 8*pi*eta*length/area^2*V_flow "Weight, and Hagen-Poiseuille friction";
  equation
    if useInertia then
      rho*length/area*der(V_flow) = dp - steady;
    else
      dp = steady;
    end if;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-78, -22}, {78, 22}}, pattern = LinePattern.None, fillColor = {200, 234, 245},
        fillPattern = FillPattern.Solid),
      Line(points = {{-78, 22}, {78, 22}}, color = {45, 55, 72}, thickness = 0.5),
      Line(points = {{-78, -22}, {78, -22}}, color = {45, 55, 72}, thickness = 0.5),
      Line(points = {{-35, 0}, {15, 0}}, color = {14, 140, 176}),
      Polygon(points = {{35, 0}, {11, 9}, {11, -9}}, lineColor = {14, 140, 176}, fillColor = {14, 140, 176},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 32}, {150, 68}}, textString = "%name", textColor = {45, 55, 72})}));
  end Pipe;

  model Orifice "A sharp restriction, whose flow follows the square root of the pressure drop"
    extends TwoPort;
    parameter SI.Area area(min = 0) = 1e-4 "Cross-section when fully open";
    parameter Real Cd(min = 0, max = 1) = 0.61 "Discharge coefficient";
    parameter SI.Density rho = 1000 "Density of the liquid";
    parameter SI.PressureDifference dp_small(min = 0) = 1 "Pressure drop below which the law turns linear";
  protected
    Real share = 1 "Share of the area that is open";
  equation
    V_flow = share*Cd*area*sqrt(2/rho)*dp/sqrt(sqrt(dp^2 + dp_small^2));
    annotation(Icon(graphics = {
      Polygon(points = {{-55, 36}, {55, -36}, {55, 36}, {-55, -36}}, lineColor = {45, 55, 72},
        fillColor = DynamicSelect({200, 234, 245}, if share > 0 then {200, 234, 245} else {96, 108, 126}),
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, -82}, {150, -46}}, textString = "%name", textColor = {45, 55, 72})}));
  end Orifice;

  model Valve "An orifice that a signal opens"
    extends Orifice(share = max(0, min(1, opening)));
    RealInput opening "From 0 for shut to 1 for open"
      annotation(Placement(transformation(origin = {0, 120}, extent = {{-20, -20}, {20, 20}}, rotation = 270)));
    annotation(Icon(graphics = {
      Line(points = {{0, 100}, {0, 0}}, color = {45, 55, 72}),
      Rectangle(extent = DynamicSelect({{-24, 50}, {24, 62}}, {{-24, 26 + 54*share}, {24, 38 + 54*share}}),
        lineColor = {45, 55, 72}, fillColor = {45, 55, 72}, fillPattern = FillPattern.Solid)}));
  end Valve;

  model CheckValve "An orifice that lets liquid pass one way only"
    extends Orifice(share = if dp > 0 then 1 else leakage);
    parameter Real leakage(min = 0, max = 1) = 1e-6 "Share of the area that stays open backwards";
    annotation(Icon(graphics = {
      Polygon(points = {{-55, 36}, {0, 0}, {-55, -36}}, lineColor = {45, 55, 72}, fillColor = {45, 55, 72},
        fillPattern = FillPattern.Solid),
      Line(points = {{-35, 56}, {20, 56}}, color = {14, 140, 176}),
      Polygon(points = {{40, 56}, {16, 65}, {16, 47}}, lineColor = {14, 140, 176}, fillColor = {14, 140, 176},
        fillPattern = FillPattern.Solid)}));
  end CheckValve;

  model FlowSource "A pump whose flow is a signal"
    extends TwoPort;
    RealInput V_flow_set(unit = "m3/s") "The flow"
      annotation(Placement(transformation(origin = {0, 120}, extent = {{-20, -20}, {20, 20}}, rotation = 270)));
  equation
    V_flow = V_flow_set;
    annotation(Icon(graphics = {
      Line(points = {{0, 100}, {0, 55}}, color = {52, 64, 140}),
      Ellipse(extent = {{-55, -55}, {55, 55}}, lineColor = {45, 55, 72}, fillColor = {200, 234, 245},
        fillPattern = FillPattern.Solid),
      Polygon(points = {{54, 0}, {8, 26}, {8, -26}}, lineColor = {14, 140, 176}, fillColor = {14, 140, 176},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, -100}, {150, -64}}, textString = "%name", textColor = {45, 55, 72})}));
  end FlowSource;

  model Pump "A displacement pump on a shaft; driven by the liquid, it is a motor"
    extends TwoPort;
    parameter SI.Volume displacement = 1e-5 "Volume moved in one turn";
    parameter Real leakage(unit = "m3/(s.Pa)", min = 0) = 0 "Flow that slips back, per pressure";
    Rotational.Interfaces.Flange_a flange "The shaft"
      annotation(Placement(transformation(extent = {{-10, 90}, {10, 110}})));
    SI.AngularVelocity w = der(flange.phi) "Its speed";
  equation
    V_flow = displacement/(2*pi)*w + leakage*dp;
    flange.tau = -displacement/(2*pi)*dp;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-8, 50}, {8, 100}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{-55, -55}, {55, 55}}, lineColor = {45, 55, 72}, fillColor = {200, 234, 245},
        fillPattern = FillPattern.Solid),
      Polygon(points = {{54, 0}, {8, 26}, {8, -26}}, lineColor = {14, 140, 176}, fillColor = {14, 140, 176},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, -100}, {150, -64}}, textString = "%name", textColor = {45, 55, 72})}));
  end Pump;

  model Piston "A cylinder with one chamber, whose liquid pushes a rod out"
    parameter SI.Area area(min = 0) = 1e-3 "Area of the piston";
    parameter SI.Volume V0 = 1e-4 "Volume of the chamber when the rod is at zero";
    parameter SI.BulkModulus bulkModulus = 1.5e9 "Stiffness of the liquid";
    Port port "Opening of the chamber" annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
    Translational.Interfaces.Flange_b flange "The rod"
      annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
    SI.Pressure p(start = 0, nominal = 1e5) = port.p "Pressure in the chamber";
    SI.Volume V = V0 + area*flange.s "Its volume";
  equation
    V/bulkModulus*der(p) = port.V_flow - area*der(flange.s);
    flange.f = -area*p;
    assert(V > 0, "the piston has reached the bottom of the cylinder");
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {-70, 0}}, color = {14, 140, 176}, thickness = 0.5),
      Rectangle(extent = {{-70, -40}, {-5, 40}}, pattern = LinePattern.None, fillColor = {200, 234, 245},
        fillPattern = FillPattern.Solid),
      Line(points = {{60, 40}, {-70, 40}, {-70, -40}, {60, -40}}, color = {45, 55, 72}, thickness = 0.5),
      Rectangle(extent = {{-5, -37}, {12, 37}}, lineColor = {45, 55, 72}, fillColor = {96, 108, 126},
        fillPattern = FillPattern.Solid),
      Rectangle(extent = {{12, -7}, {100, 7}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 50}, {150, 86}}, textString = "%name", textColor = {45, 55, 72})}));
  end Piston;

  model PressureSensor "A pressure gauge"
    extends Modelica.Icons.RoundSensor;
    Port port "Where it measures" annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
    RealOutput p(unit = "Pa", displayUnit = "bar") = port.p "The pressure"
      annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
  equation
    port.V_flow = 0;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {-70, 0}}, color = {14, 140, 176}, thickness = 0.5),
      Line(points = {{70, 0}, {100, 0}}, color = {52, 64, 140}),
      Text(extent = {{-150, 78}, {150, 114}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-50, -58}, {50, -16}}, textString = "p", textColor = {14, 140, 176})}));
  end PressureSensor;

  model FlowSensor "A flow meter"
    extends Modelica.Icons.RoundSensor;
    Port port_a "Inlet" annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
    Port port_b "Outlet" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
    RealOutput V_flow(unit = "m3/s") = port_a.V_flow "Flow from inlet to outlet"
      annotation(Placement(transformation(origin = {0, -110}, extent = {{-10, -10}, {10, 10}}, rotation = 270)));
  equation
    port_b.p = port_a.p;
    port_b.V_flow = -V_flow;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {-70, 0}}, color = {14, 140, 176}),
      Line(points = {{70, 0}, {100, 0}}, color = {14, 140, 176}),
      Line(points = {{0, -70}, {0, -100}}, color = {52, 64, 140}),
      Text(extent = {{-150, 78}, {150, 114}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-50, -58}, {50, -16}}, textString = "Q", textColor = {14, 140, 176})}));
  end FlowSensor;
end Hydraulics;
