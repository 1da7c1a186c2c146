within Modelica.Blocks;
package Logical "Comparisons, logic and switches"
  extends Modelica.Icons.Package;

  block And "True if both are"
    extends Interfaces.partialBooleanSI2SO;
  equation
    y = u1 and u2;
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "and", textColor = {52, 64, 140})}));
  end And;

  block Or "True if either is"
    extends Interfaces.partialBooleanSI2SO;
  equation
    y = u1 or u2;
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "or", textColor = {52, 64, 140})}));
  end Or;

  block Xor "True if they differ"
    extends Interfaces.partialBooleanSI2SO;
  equation
    y = u1 <> u2;
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "xor", textColor = {52, 64, 140})}));
  end Xor;

  block Nand "False if both are true"
    extends Interfaces.partialBooleanSI2SO;
  equation
    y = not (u1 and u2);
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "nand", textColor = {52, 64, 140})}));
  end Nand;

  block Nor "False if either is true"
    extends Interfaces.partialBooleanSI2SO;
  equation
    y = not (u1 or u2);
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "nor", textColor = {52, 64, 140})}));
  end Nor;

  block Not "The opposite"
    extends Interfaces.partialBooleanSISO;
  equation
    y = not u;
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "not", textColor = {52, 64, 140})}));
  end Not;

  block Pre "The input one step of an event earlier, which breaks a logical loop"
    extends Interfaces.partialBooleanSISO;
    parameter Boolean pre_u_start = false "The input before the start";
  initial equation
    pre(u) = pre_u_start;
  equation
    y = pre(u);
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "pre", textColor = {52, 64, 140})}));
  end Pre;

  block Edge "True at the instant when the input turns true"
    extends Interfaces.partialBooleanSISO;
    parameter Boolean pre_u_start = false "The input before the start";
  initial equation
    pre(u) = pre_u_start;
  equation
    y = edge(u);
    annotation(Icon(graphics = {
      Line(points = {{-70, -50}, {0, -50}, {0, 50}, {70, 50}}, color = {52, 64, 140}),
      Line(points = {{0, -50}, {0, 0}}, color = {52, 64, 140}),
      Polygon(points = {{0, 20}, {-9, -4}, {9, -4}}, lineColor = {52, 64, 140}, fillColor = {52, 64, 140},
        fillPattern = FillPattern.Solid)}));
  end Edge;

  block FallingEdge "True at the instant when the input turns false"
    extends Interfaces.partialBooleanSISO;
    parameter Boolean pre_u_start = false "The input before the start";
  initial equation
    pre(u) = pre_u_start;
  equation
    y = pre(u) and not u;
    annotation(Icon(graphics = {
      Line(points = {{-70, 50}, {0, 50}, {0, -50}, {70, -50}}, color = {52, 64, 140}),
      Line(points = {{0, 50}, {0, 0}}, color = {52, 64, 140}),
      Polygon(points = {{0, -20}, {9, 4}, {-9, 4}}, lineColor = {52, 64, 140}, fillColor = {52, 64, 140},
        fillPattern = FillPattern.Solid)}));
  end FallingEdge;

  block Greater "True while u1 is above u2"
    extends Interfaces.partialBooleanComparison;
  equation
    y = u1 > u2;
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = ">", textColor = {52, 64, 140})}));
  end Greater;

  block GreaterThreshold "True while the input is above a constant"
    extends Interfaces.partialBooleanThresholdComparison;
  equation
    y = u > threshold;
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "> %threshold", textColor = {52, 64, 140})}));
  end GreaterThreshold;

  block GreaterEqual "True while u1 is at least u2"
    extends Interfaces.partialBooleanComparison;
  equation
    y = u1 >= u2;
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = ">=", textColor = {52, 64, 140})}));
  end GreaterEqual;

  block GreaterEqualThreshold "True while the input is at least a constant"
    extends Interfaces.partialBooleanThresholdComparison;
  equation
    y = u >= threshold;
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = ">= %threshold", textColor = {52, 64, 140})}));
  end GreaterEqualThreshold;

  block Less "True while u1 is below u2"
    extends Interfaces.partialBooleanComparison;
  equation
    y = u1 < u2;
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "<", textColor = {52, 64, 140})}));
  end Less;

  block LessThreshold "True while the input is below a constant"
    extends Interfaces.partialBooleanThresholdComparison;
  equation
    y = u < threshold;
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "< %threshold", textColor = {52, 64, 140})}));
  end LessThreshold;

  block LessEqual "True while u1 is at most u2"
    extends Interfaces.partialBooleanComparison;
  equation
    y = u1 <= u2;
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "<=", textColor = {52, 64, 140})}));
  end LessEqual;

  block LessEqualThreshold "True while the input is at most a constant"
    extends Interfaces.partialBooleanThresholdComparison;
  equation
    y = u <= threshold;
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "<= %threshold", textColor = {52, 64, 140})}));
  end LessEqualThreshold;

  block Switch "Chooses between two Real signals"
    extends Interfaces.SO;
    RealInput u1 "Passed on while u2 is true" annotation(Placement(transformation(extent = {{-140, 60}, {-100, 100}})));
    BooleanInput u2 "The choice" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
    RealInput u3 "Passed on while u2 is false"
      annotation(Placement(transformation(extent = {{-140, -100}, {-100, -60}})));
  equation
    y = if u2 then u1 else u3;
    annotation(Icon(graphics = {
      Line(points = {{-100, 80}, {-35, 80}, {-35, 60}}, color = {52, 64, 140}),
      Line(points = {{-100, -80}, {-35, -80}, {-35, -60}}, color = {52, 64, 140}),
      Line(points = DynamicSelect({{-35, 60}, {40, 0}, {100, 0}}, {{-35, if u2 then 60 else -60}, {40, 0}, {100, 0}}),
        color = {52, 64, 140}, thickness = 0.5),
      Line(points = DynamicSelect({{-100, 0}, {-10, 0}, {-10, 38}},
        {{-100, 0}, {-10, 0}, {-10, if u2 then 38 else -38}}), color = {186, 60, 160}, pattern = LinePattern.Dash),
      Ellipse(extent = {{32, -8}, {48, 8}}, lineColor = {52, 64, 140}, fillColor = {52, 64, 140},
        fillPattern = FillPattern.Solid)}));
  end Switch;

  block LogicalSwitch "Chooses between two Boolean signals"
    extends Interfaces.partialBooleanSO;
    BooleanInput u1 "Passed on while u2 is true"
      annotation(Placement(transformation(extent = {{-140, 60}, {-100, 100}})));
    BooleanInput u2 "The choice" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
    BooleanInput u3 "Passed on while u2 is false"
      annotation(Placement(transformation(extent = {{-140, -100}, {-100, -60}})));
  equation
    y = if u2 then u1 else u3;
    annotation(Icon(graphics = {
      Line(points = {{-100, 80}, {-35, 80}, {-35, 60}}, color = {52, 64, 140}),
      Line(points = {{-100, -80}, {-35, -80}, {-35, -60}}, color = {52, 64, 140}),
      Line(points = DynamicSelect({{-35, 60}, {40, 0}, {100, 0}}, {{-35, if u2 then 60 else -60}, {40, 0}, {100, 0}}),
        color = {52, 64, 140}, thickness = 0.5),
      Line(points = DynamicSelect({{-100, 0}, {-10, 0}, {-10, 38}},
        {{-100, 0}, {-10, 0}, {-10, if u2 then 38 else -38}}), color = {186, 60, 160}, pattern = LinePattern.Dash),
      Ellipse(extent = {{32, -8}, {48, 8}}, lineColor = {52, 64, 140}, fillColor = {52, 64, 140},
        fillPattern = FillPattern.Solid)}));
  end LogicalSwitch;

  block Hysteresis "Turns true above one level and false below a lower one"
    extends Interfaces.partialBooleanSO;
    parameter Real uLow(start = 0) "Level at which it turns false";
    parameter Real uHigh(start = 1) "Level at which it turns true";
    parameter Boolean pre_y_start = false "The output before the start";
    RealInput u "Input" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  initial equation
    pre(y) = pre_y_start;
  equation
    assert(uLow < uHigh, "uLow must be below uHigh");
    y = u > uHigh or pre(y) and not u < uLow;
    annotation(Icon(graphics = {
      Line(points = {{-76, -50}, {30, -50}, {30, 50}}, color = {52, 64, 140}, thickness = 0.5),
      Line(points = {{76, 50}, {-30, 50}, {-30, -50}}, color = {52, 64, 140}, thickness = 0.5)}));
  end Hysteresis;

  block OnOffController "Switches on below a band around the set point, and off above it"
    extends Interfaces.partialBooleanSO;
    parameter Real bandwidth(start = 0.1) "Width of the band";
    parameter Boolean pre_y_start = false "The output before the start";
    RealInput reference "Set point" annotation(Placement(transformation(extent = {{-140, 40}, {-100, 80}})));
    RealInput u "Measurement" annotation(Placement(transformation(extent = {{-140, -80}, {-100, -40}})));
  initial equation
    pre(y) = pre_y_start;
  equation
    y = u < reference - bandwidth/2 or pre(y) and u < reference + bandwidth/2;
    annotation(Icon(graphics = {
      Line(points = {{-76, 50}, {30, 50}, {30, -50}}, color = {52, 64, 140}, thickness = 0.5),
      Line(points = {{76, -50}, {-30, -50}, {-30, 50}}, color = {52, 64, 140}, thickness = 0.5)}));
  end OnOffController;

  block Timer "Time since the input turned true, and zero while it is false"
    extends Interfaces.SO;
    BooleanInput u "Input" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  protected
    discrete SI.Time since(start = 0, fixed = true);
  equation
    when u then
      since = time;
    end when;
    y = if u then time - since else 0;
    annotation(Icon(graphics = {
      Ellipse(extent = {{-58, -68}, {58, 48}}, lineColor = {52, 64, 140}, fillColor = {255, 255, 255},
        fillPattern = FillPattern.Solid),
      Line(points = {{0, -10}, {28, 26}}, color = {52, 64, 140}, thickness = 0.5),
      Rectangle(extent = {{-14, 52}, {14, 70}}, lineColor = {52, 64, 140}, fillColor = {52, 64, 140},
        fillPattern = FillPattern.Solid)}));
  end Timer;
end Logical;
