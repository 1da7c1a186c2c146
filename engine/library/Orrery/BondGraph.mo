within Orrery;
package BondGraph "The elements of a bondgraph class, whose laws follow from its bonds"
  extends Modelica.Icons.Package;

  type Domain = enumeration(General, Electrical, Translational, Rotational, Hydraulic) "Names the efforts and flows";

  partial model OnePort "An element with one bond"
    Real e "Effort";
    Real f "Flow";
  end OnePort;

  partial model TwoPort "An element with one bond in and one out"
    Real e1 "Effort of the bond that points in";
    Real f1 "Flow of the bond that points in";
    Real e2 "Effort of the bond that points out";
    Real f2 "Flow of the bond that points out";
  end TwoPort;

  model Se "Source of effort: give e"
    extends OnePort;
    parameter Domain domain = Domain.General "Domain of its bond";
    annotation(Icon(graphics = {Text(extent = {{-90, -70}, {90, 70}}, textString = "Se", textColor = {45, 55, 72})}));
  end Se;

  model Sf "Source of flow: give f"
    extends OnePort;
    parameter Domain domain = Domain.General "Domain of its bond";
    annotation(Icon(graphics = {Text(extent = {{-90, -70}, {90, 70}}, textString = "Sf", textColor = {45, 55, 72})}));
  end Sf;

  model R "Resistor: e = R*f, or a law given for e or f"
    extends OnePort;
    Real R "Resistance";
    annotation(Icon(graphics = {Text(extent = {{-90, -70}, {90, 70}}, textString = "R", textColor = {45, 55, 72})}));
  end R;

  model C "Capacitor: der(q) = f and e = q/C, or a law given for e"
    extends OnePort;
    Real C "Capacitance";
    Real q "Displacement";
    annotation(Icon(graphics = {Text(extent = {{-90, -70}, {90, 70}}, textString = "C", textColor = {45, 55, 72})}));
  end C;

  model I "Inertia: der(p) = e and f = p/I, or a law given for f"
    extends OnePort;
    Real I "Inertance";
    Real p "Momentum";
    annotation(Icon(graphics = {Text(extent = {{-90, -70}, {90, 70}}, textString = "I", textColor = {45, 55, 72})}));
  end I;

  model TF "Transformer: e1 = n*e2 and f2 = n*f1"
    extends TwoPort;
    Real n "Ratio";
    annotation(Icon(graphics = {Text(extent = {{-90, -70}, {90, 70}}, textString = "TF", textColor = {45, 55, 72})}));
  end TF;

  model GY "Gyrator: e1 = r*f2 and e2 = r*f1"
    extends TwoPort;
    Real r "Ratio";
    annotation(Icon(graphics = {Text(extent = {{-90, -70}, {90, 70}}, textString = "GY", textColor = {45, 55, 72})}));
  end GY;

  model J0 "Junction with one effort, whose flows balance"
    parameter Domain domain = Domain.General "Domain of its bonds";
    Real e "Effort";
    annotation(Icon(graphics = {Text(extent = {{-90, -70}, {90, 70}}, textString = "0", textColor = {45, 55, 72})}));
  end J0;

  model J1 "Junction with one flow, whose efforts balance"
    parameter Domain domain = Domain.General "Domain of its bonds";
    Real f "Flow";
    annotation(Icon(graphics = {Text(extent = {{-90, -70}, {90, 70}}, textString = "1", textColor = {45, 55, 72})}));
  end J1;
end BondGraph;
