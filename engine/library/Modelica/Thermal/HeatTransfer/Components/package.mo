within Modelica.Thermal.HeatTransfer;
package Components "Storage and paths for heat"
  extends Modelica.Icons.Package;

  model HeatCapacitor "A body at one temperature"
    parameter SI.HeatCapacity C "Mass times specific heat";
    Interfaces.HeatPort_a port "Its surface" annotation(Placement(transformation(extent = {{-10, -110}, {10, -90}})));
    SI.Temperature T(start = 293.15) = port.T "Temperature";
    SI.TemperatureSlope der_T(start = 0) = der(T) "Its rate";
  equation
    port.Q_flow = C*der_T;
    annotation(Icon(graphics = {
      Line(points = {{0, -100}, {0, -70}}, color = {206, 66, 43}),
      Rectangle(extent = {{-75, -70}, {75, 70}}, lineColor = {206, 66, 43}, fillColor = {253, 230, 220},
        fillPattern = FillPattern.Solid, radius = 30),
      Rectangle(extent = {{-8, -20}, {8, 52}}, lineColor = {206, 66, 43}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid, radius = 8),
      Rectangle(extent = {{-3, -20}, {3, 26}}, lineColor = {206, 66, 43}, fillColor = {206, 66, 43},
        fillPattern = FillPattern.Solid),
      Ellipse(extent = {{-18, -50}, {18, -14}}, lineColor = {206, 66, 43}, fillColor = {206, 66, 43},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 78}, {150, 114}}, textString = "%name", textColor = {45, 55, 72})}));
  end HeatCapacitor;

  model ThermalConductor "Conduction, given by a conductance"
    extends Interfaces.Element1D;
    parameter SI.ThermalConductance G "Heat flow per kelvin";
  equation
    Q_flow = G*dT;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {100, 0}}, color = {206, 66, 43}),
      Rectangle(extent = {{-60, -50}, {60, 50}}, lineColor = {206, 66, 43}, fillColor = {253, 230, 220},
        fillPattern = FillPattern.Solid),
      Line(points = {{-42, 0}, {22, 0}}, color = {206, 66, 43}, thickness = 0.5),
      Polygon(points = {{42, 0}, {18, 9}, {18, -9}}, lineColor = {206, 66, 43}, fillColor = {206, 66, 43},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 58}, {150, 94}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -86}, {150, -58}}, textString = "G=%G", textColor = {96, 108, 126})}));
  end ThermalConductor;

  model ThermalResistor "Conduction, given by a resistance"
    extends Interfaces.Element1D;
    parameter SI.ThermalResistance R "Kelvins per heat flow";
  equation
    dT = R*Q_flow;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {100, 0}}, color = {206, 66, 43}),
      Rectangle(extent = {{-60, -50}, {60, 50}}, lineColor = {206, 66, 43}, fillColor = {253, 230, 220},
        fillPattern = FillPattern.Solid),
      Line(points = {{-60, 0}, {-40, 0}, {-30, 24}, {-10, -24}, {10, 24}, {30, -24}, {40, 0}, {60, 0}},
        color = {206, 66, 43}, thickness = 0.5),
      Text(extent = {{-150, 58}, {150, 94}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -86}, {150, -58}}, textString = "R=%R", textColor = {96, 108, 126})}));
  end ThermalResistor;

  model Convection "Convection, with a conductance given by a signal"
    extends Film;
    RealInput Gc(unit = "W/K") "Area times heat transfer coefficient"
      annotation(Placement(transformation(origin = {0, 100}, extent = {{-20, -20}, {20, 20}}, rotation = 270)));
  equation
    Q_flow = Gc*dT;
  end Convection;

  model ConvectiveResistor "Convection, with a resistance given by a signal"
    extends Film;
    RealInput Rc(unit = "K/W") "Kelvins per heat flow"
      annotation(Placement(transformation(origin = {0, 100}, extent = {{-20, -20}, {20, 20}}, rotation = 270)));
  equation
    dT = Rc*Q_flow;
  end ConvectiveResistor;

  model BodyRadiation "Radiation between two surfaces"
    extends Interfaces.Element1D;
    parameter Real Gr(unit = "m2") "Area, weighted by emissivity and view factor";
  equation
    Q_flow = Modelica.Constants.sigma*Gr*(port_a.T^4 - port_b.T^4);
    annotation(Icon(graphics = {
      Rectangle(extent = {{-90, -65}, {-62, 65}}, lineColor = {206, 66, 43}, fillColor = {253, 230, 220},
        fillPattern = FillPattern.Solid),
      Rectangle(extent = {{62, -65}, {90, 65}}, lineColor = {206, 66, 43}, fillColor = {226, 231, 238},
        fillPattern = FillPattern.Solid),
      Line(points = {{-55, 28}, {-38, 50}, {-18, 6}, {2, 50}, {20, 28}, {35, 28}}, color = {206, 66, 43},
        smooth = Smooth.Bezier),
      Polygon(points = {{55, 28}, {31, 37}, {31, 19}}, lineColor = {206, 66, 43}, fillColor = {206, 66, 43},
        fillPattern = FillPattern.Solid),
      Line(points = {{-55, -28}, {-38, -6}, {-18, -50}, {2, -6}, {20, -28}, {35, -28}}, color = {206, 66, 43},
        smooth = Smooth.Bezier),
      Polygon(points = {{55, -28}, {31, -19}, {31, -37}}, lineColor = {206, 66, 43}, fillColor = {206, 66, 43},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 72}, {150, 108}}, textString = "%name", textColor = {45, 55, 72}),
      Text(extent = {{-150, -100}, {150, -72}}, textString = "Gr=%Gr", textColor = {96, 108, 126})}));
  end BodyRadiation;

  model ThermalCollector "Joins a vector of heat ports to one"
    parameter Integer m(min = 1) = 3 "Size of the vector";
    Interfaces.HeatPort_a port_a[m] "The many" annotation(Placement(transformation(extent = {{-10, 90}, {10, 110}})));
    Interfaces.HeatPort_b port_b "The one" annotation(Placement(transformation(extent = {{-10, -110}, {10, -90}})));
  equation
    port_a.T = fill(port_b.T, m);
    port_b.Q_flow = -sum(port_a.Q_flow);
    annotation(Icon(graphics = {
      Line(points = {{0, 100}, {0, -100}}, color = {206, 66, 43}, thickness = 0.5),
      Line(points = {{0, 90}, {-50, 40}, {0, -20}, {50, 40}, {0, 90}}, color = {206, 66, 43}),
      Text(extent = {{-150, -70}, {150, -34}}, textString = "%name", textColor = {45, 55, 72})}));
  end ThermalCollector;

protected
  partial model Film "The layer between a solid and a fluid"
    Interfaces.HeatPort_a solid "The wall" annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
    Interfaces.HeatPort_b fluid "The fluid, far from the wall"
      annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
    SI.HeatFlowRate Q_flow = solid.Q_flow "Heat flow into the fluid";
    SI.TemperatureDifference dT = solid.T - fluid.T "How much warmer the wall is";
  equation
    fluid.Q_flow = -Q_flow;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {100, 0}}, color = {206, 66, 43}),
      Rectangle(extent = {{-75, -70}, {-40, 70}}, lineColor = {206, 66, 43}, fillColor = {253, 230, 220},
        fillPattern = FillPattern.Solid),
      Line(points = {{-10, -70}, {-25, -25}, {5, 10}, {-10, 45}, {-10, 50}}, color = {14, 140, 176},
        smooth = Smooth.Bezier),
      Polygon(points = {{-10, 70}, {-19, 46}, {-1, 46}}, lineColor = {14, 140, 176}, fillColor = {14, 140, 176},
        fillPattern = FillPattern.Solid),
      Line(points = {{45, -70}, {30, -25}, {60, 10}, {45, 45}, {45, 50}}, color = {14, 140, 176},
        smooth = Smooth.Bezier),
      Polygon(points = {{45, 70}, {36, 46}, {54, 46}}, lineColor = {14, 140, 176}, fillColor = {14, 140, 176},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, -114}, {150, -78}}, textString = "%name", textColor = {45, 55, 72})}));
  end Film;
end Components;
