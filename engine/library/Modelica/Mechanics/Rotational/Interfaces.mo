within Modelica.Mechanics.Rotational;
package Interfaces "Connectors and base classes"
  extends Modelica.Icons.InterfacesPackage;

  connector Flange "The end of a shaft"
    SI.Angle phi "Angle";
    flow SI.Torque tau "Torque on the component";
  end Flange;

  connector Flange_a "A flange, drawn filled"
    extends Flange;
    annotation(Icon(graphics = {
      Ellipse(extent = {{-90, -90}, {90, 90}}, lineColor = {45, 55, 72}, fillColor = {96, 108, 126},
        fillPattern = FillPattern.Solid)}), Diagram(graphics = {
      Ellipse(extent = {{-40, -40}, {40, 40}}, lineColor = {45, 55, 72}, fillColor = {96, 108, 126},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 50}, {150, 86}}, textString = "%name", textColor = {45, 55, 72})}));
  end Flange_a;

  connector Flange_b "A flange, drawn hollow"
    extends Flange;
    annotation(Icon(graphics = {
      Ellipse(extent = {{-90, -90}, {90, 90}}, lineColor = {45, 55, 72}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid)}), Diagram(graphics = {
      Ellipse(extent = {{-40, -40}, {40, 40}}, lineColor = {45, 55, 72}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 50}, {150, 86}}, textString = "%name", textColor = {45, 55, 72})}));
  end Flange_b;

  connector Support "The flange of a housing"
    extends Flange;
    annotation(Icon(graphics = {
      Ellipse(extent = {{-90, -90}, {90, 90}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
        fillPattern = FillPattern.Solid)}), Diagram(graphics = {
      Ellipse(extent = {{-40, -40}, {40, 40}}, lineColor = {45, 55, 72}, fillColor = {184, 194, 208},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 50}, {150, 86}}, textString = "%name", textColor = {45, 55, 72})}));
  end Support;

  partial model PartialTwoFlanges "A component with two flanges"
    Flange_a flange_a "Left flange" annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
    Flange_b flange_b "Right flange" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
  end PartialTwoFlanges;

  partial model PartialCompliant "A massless element that yields under the torque it passes on"
    extends PartialTwoFlanges;
    SI.Angle phi_rel(start = 0) "How far flange_b is ahead of flange_a";
    SI.Torque tau "Torque with which it resists that";
  equation
    flange_b.phi = flange_a.phi + phi_rel;
    flange_a.tau = -tau;
    flange_b.tau = tau;
  end PartialCompliant;

  partial model PartialCompliantWithRelativeStates "A yielding element whose deflection and its rate make good states"
    extends PartialCompliant(phi_rel(stateSelect = stateSelect, nominal = phi_nominal));
    parameter StateSelect stateSelect = StateSelect.prefer "Preference for phi_rel and w_rel as states";
    parameter SI.Angle phi_nominal(min = 0) = 1e-4 "Typical deflection, which scales the solver's error";
    SI.AngularVelocity w_rel(start = 0, stateSelect = stateSelect) "Rate of phi_rel";
    SI.AngularAcceleration a_rel(start = 0) "Rate of w_rel";
  equation
    w_rel = der(phi_rel);
    a_rel = der(w_rel);
  end PartialCompliantWithRelativeStates;

  partial model Housed "A component whose housing is at rest unless it is connected"
    parameter Boolean useSupport = false "Whether the housing has a flange" annotation(Evaluate = true);
    Support support(phi = phi_support, tau = -load) if useSupport "The housing"
      annotation(Placement(transformation(extent = {{-10, -110}, {10, -90}})));
  protected
    SI.Angle phi_support "Angle of the housing";
    SI.Torque load "Sum of the torques at the other flanges";
  equation
    if not useSupport then
      phi_support = 0;
    end if;
    annotation(Icon(graphics = {
      Line(visible = not useSupport, points = {{-30, -100}, {30, -100}}, color = {45, 55, 72}, thickness = 0.5),
      Rectangle(visible = not useSupport, extent = {{-30, -112}, {30, -100}}, pattern = LinePattern.None,
        fillColor = {226, 231, 238}, fillPattern = FillPattern.Solid)}));
  end Housed;

  partial model PartialElementaryOneFlangeAndSupport2 "A component with a flange and a housing"
    extends Housed;
    Flange_b flange "The moving flange" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
  equation
    load = flange.tau;
  end PartialElementaryOneFlangeAndSupport2;

  partial model PartialElementaryTwoFlangesAndSupport2 "A component with two flanges and a housing"
    extends PartialTwoFlanges;
    extends Housed;
  equation
    load = flange_a.tau + flange_b.tau;
  end PartialElementaryTwoFlangesAndSupport2;

  partial model PartialTorque "A source that drives a flange and leans on its housing"
    extends PartialElementaryOneFlangeAndSupport2;
    SI.Angle phi = flange.phi - phi_support "Angle of the flange against the housing";
    annotation(Icon(graphics = {
      Line(points = {{0, -60}, {0, -100}}, color = {45, 55, 72}),
      Line(points = {{60, 0}, {100, 0}}, color = {45, 55, 72}, thickness = 0.5),
      Ellipse(extent = {{-60, -60}, {60, 60}}, lineColor = {45, 55, 72}, fillColor = {226, 231, 238},
        fillPattern = FillPattern.Solid),
      Line(points = {{-42, -8}, {-28, 52}, {26, 30}}, color = {45, 55, 72}, thickness = 0.5, smooth = Smooth.Bezier),
      Polygon(points = {{44, 22}, {25, 40}, {18, 23}}, lineColor = {45, 55, 72}, fillColor = {45, 55, 72},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 68}, {150, 104}}, textString = "%name", textColor = {45, 55, 72})}));
  end PartialTorque;

  partial model PartialElementaryRotationalToTranslational "A component between a shaft and a rod, each with a housing"
    parameter Boolean useSupportR = false "Whether the shaft's housing has a flange" annotation(Evaluate = true);
    parameter Boolean useSupportT = false "Whether the rod's housing has a flange" annotation(Evaluate = true);
    Flange_a flangeR "The shaft" annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
    Translational.Interfaces.Flange_b flangeT "The rod"
      annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
    Support supportR(phi = phi_support, tau = -flangeR.tau) if useSupportR "Housing of the shaft"
      annotation(Placement(transformation(extent = {{-110, -110}, {-90, -90}})));
    Translational.Interfaces.Support supportT(s = s_support, f = -flangeT.f) if useSupportT "Housing of the rod"
      annotation(Placement(transformation(extent = {{90, -110}, {110, -90}})));
  protected
    SI.Angle phi_support;
    SI.Position s_support;
  equation
    if not useSupportR then
      phi_support = 0;
    end if;
    if not useSupportT then
      s_support = 0;
    end if;
  end PartialElementaryRotationalToTranslational;

  partial model PartialAbsoluteSensor "Watches a flange without loading it"
    extends Modelica.Icons.RoundSensor;
    Flange_a flange "The flange to watch" annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
  equation
    flange.tau = 0;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {-70, 0}}, color = {45, 55, 72}, thickness = 0.5),
      Line(points = {{70, 0}, {100, 0}}, color = {52, 64, 140}),
      Text(extent = {{-150, 78}, {150, 114}}, textString = "%name", textColor = {45, 55, 72})}));
  end PartialAbsoluteSensor;

  partial model PartialRelativeSensor "A massless sensor between two flanges"
    extends Modelica.Icons.RoundSensor;
    extends PartialTwoFlanges;
  equation
    flange_a.tau = -flange_b.tau;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {-70, 0}}, color = {45, 55, 72}, thickness = 0.5),
      Line(points = {{70, 0}, {100, 0}}, color = {45, 55, 72}, thickness = 0.5),
      Text(extent = {{-150, 78}, {150, 114}}, textString = "%name", textColor = {45, 55, 72})}));
  end PartialRelativeSensor;
end Interfaces;
