within Modelica.Mechanics.Translational;
package Interfaces "Connectors and base classes"
  extends Modelica.Icons.InterfacesPackage;

  connector Flange "The end of a rod"
    SI.Position s "Position";
    flow SI.Force f "Force on the component";
  end Flange;

  connector Flange_a "A flange, drawn filled"
    extends Flange;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-90, -90}, {90, 90}}, lineColor = {26, 134, 96}, fillColor = {26, 134, 96},
        fillPattern = FillPattern.Solid)}), Diagram(graphics = {
      Rectangle(extent = {{-40, -40}, {40, 40}}, lineColor = {26, 134, 96}, fillColor = {26, 134, 96},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 50}, {150, 86}}, textString = "%name", textColor = {45, 55, 72})}));
  end Flange_a;

  connector Flange_b "A flange, drawn hollow"
    extends Flange;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-90, -90}, {90, 90}}, lineColor = {26, 134, 96}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid)}), Diagram(graphics = {
      Rectangle(extent = {{-40, -40}, {40, 40}}, lineColor = {26, 134, 96}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 50}, {150, 86}}, textString = "%name", textColor = {45, 55, 72})}));
  end Flange_b;

  connector Support "The flange of a housing"
    extends Flange;
    annotation(Icon(graphics = {
      Rectangle(extent = {{-90, -90}, {90, 90}}, lineColor = {26, 134, 96}, fillColor = {184, 194, 208},
        fillPattern = FillPattern.Solid)}), Diagram(graphics = {
      Rectangle(extent = {{-40, -40}, {40, 40}}, lineColor = {26, 134, 96}, fillColor = {184, 194, 208},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 50}, {150, 86}}, textString = "%name", textColor = {45, 55, 72})}));
  end Support;

  partial model PartialTwoFlanges "A component with two flanges"
    Flange_a flange_a "Left flange" annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
    Flange_b flange_b "Right flange" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
  end PartialTwoFlanges;

  partial model PartialRigid "A rigid part with a flange at each end"
    extends PartialTwoFlanges;
    parameter SI.Length L(start = 0) = 0 "Length";
    SI.Position s "Position of the middle";
  equation
    s = flange_a.s + L/2;
    flange_b.s = s + L/2;
  end PartialRigid;

  partial model PartialCompliant "A massless element that yields under the force it passes on"
    extends PartialTwoFlanges;
    SI.Position s_rel(start = 0) "How far flange_b is ahead of flange_a";
    SI.Force f "Force with which it resists that";
  equation
    flange_b.s = flange_a.s + s_rel;
    flange_a.f = -f;
    flange_b.f = f;
  end PartialCompliant;

  partial model PartialCompliantWithRelativeStates "A yielding element whose deflection and its rate make good states"
    extends PartialCompliant(s_rel(stateSelect = stateSelect, nominal = s_nominal));
    parameter StateSelect stateSelect = StateSelect.prefer "Preference for s_rel and v_rel as states";
    parameter SI.Position s_nominal(min = 0) = 1e-4 "Typical deflection, which scales the solver's error";
    SI.Velocity v_rel(start = 0, stateSelect = stateSelect) "Rate of s_rel";
  equation
    v_rel = der(s_rel);
  end PartialCompliantWithRelativeStates;

  partial model Housed "A component whose housing is at rest unless it is connected"
    parameter Boolean useSupport = false "Whether the housing has a flange" annotation(Evaluate = true);
    Support support(s = s_support, f = -load) if useSupport "The housing"
      annotation(Placement(transformation(extent = {{-10, -110}, {10, -90}})));
  protected
    SI.Position s_support "Position of the housing";
    SI.Force load "Sum of the forces at the other flanges";
  equation
    if not useSupport then
      s_support = 0;
    end if;
    annotation(Icon(graphics = {
      Line(visible = not useSupport, points = {{-30, -100}, {30, -100}}, color = {26, 134, 96}, thickness = 0.5),
      Rectangle(visible = not useSupport, extent = {{-30, -112}, {30, -100}}, pattern = LinePattern.None,
        fillColor = {226, 231, 238}, fillPattern = FillPattern.Solid)}));
  end Housed;

  partial model PartialElementaryOneFlangeAndSupport2 "A component with a flange and a housing"
    extends Housed;
    Flange_b flange "The moving flange" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
    SI.Length s = flange.s - s_support "Travel of the flange against the housing";
  equation
    load = flange.f;
  end PartialElementaryOneFlangeAndSupport2;

  partial model PartialElementaryTwoFlangesAndSupport2 "A component with two flanges and a housing"
    extends PartialTwoFlanges;
    extends Housed;
    SI.Length s_a = flange_a.s - s_support "Travel of flange_a against the housing";
    SI.Length s_b = flange_b.s - s_support "Travel of flange_b against the housing";
  equation
    load = flange_a.f + flange_b.f;
  end PartialElementaryTwoFlangesAndSupport2;

  partial model PartialForce "A source that drives a flange and leans on its housing"
    extends PartialElementaryOneFlangeAndSupport2;
    SI.Force f = flange.f "Force on the source, the opposite of what it exerts";
    annotation(Icon(graphics = {
      Line(points = {{0, -60}, {0, -100}}, color = {26, 134, 96}),
      Line(points = {{60, 0}, {100, 0}}, color = {26, 134, 96}, thickness = 0.5),
      Rectangle(extent = {{-60, -60}, {60, 60}}, lineColor = {26, 134, 96}, fillColor = {216, 241, 230},
        fillPattern = FillPattern.Solid, radius = 14),
      Line(points = {{-40, 28}, {24, 28}}, color = {26, 134, 96}, thickness = 0.5),
      Polygon(points = {{44, 28}, {20, 37}, {20, 19}}, lineColor = {26, 134, 96}, fillColor = {26, 134, 96},
        fillPattern = FillPattern.Solid),
      Text(extent = {{-150, 68}, {150, 104}}, textString = "%name", textColor = {45, 55, 72})}));
  end PartialForce;

  partial model PartialAbsoluteSensor "Watches a flange without loading it"
    extends Modelica.Icons.RectangularSensor;
    Flange_a flange "The flange to watch" annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
  equation
    flange.f = 0;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {-70, 0}}, color = {26, 134, 96}, thickness = 0.5),
      Line(points = {{70, 0}, {100, 0}}, color = {52, 64, 140}),
      Text(extent = {{-150, 50}, {150, 86}}, textString = "%name", textColor = {45, 55, 72})}));
  end PartialAbsoluteSensor;

  partial model PartialRelativeSensor "A massless sensor between two flanges"
    extends Modelica.Icons.RectangularSensor;
    extends PartialTwoFlanges;
  equation
    flange_a.f = -flange_b.f;
    annotation(Icon(graphics = {
      Line(points = {{-100, 0}, {-70, 0}}, color = {26, 134, 96}, thickness = 0.5),
      Line(points = {{70, 0}, {100, 0}}, color = {26, 134, 96}, thickness = 0.5),
      Text(extent = {{-150, 50}, {150, 86}}, textString = "%name", textColor = {45, 55, 72})}));
  end PartialRelativeSensor;
end Interfaces;
