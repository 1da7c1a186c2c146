within Modelica.Blocks;
package MathBoolean "Logic on any number of Booleans"
  extends Modelica.Icons.Package;

  block And "True if all are"
    extends Tally;
  equation
    y = nu > 0 and count == nu;
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "and", textColor = {52, 64, 140})}));
  end And;

  block Or "True if any is"
    extends Tally;
  equation
    y = count > 0;
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "or", textColor = {52, 64, 140})}));
  end Or;

  block Xor "True if exactly one is"
    extends Tally;
  equation
    y = count == 1;
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "xor", textColor = {52, 64, 140})}));
  end Xor;

  block Nand "False if all are true"
    extends Tally;
  equation
    y = nu == 0 or count < nu;
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "nand", textColor = {52, 64, 140})}));
  end Nand;

  block Nor "False if any is true"
    extends Tally;
  equation
    y = count == 0;
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "nor", textColor = {52, 64, 140})}));
  end Nor;

  block Not "The opposite"
    extends Interfaces.PartialBooleanSISO_small;
  equation
    y = not u;
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "not", textColor = {52, 64, 140})}));
  end Not;

  block RisingEdge "True at the instant when the input turns true"
    extends Interfaces.PartialBooleanSISO_small;
    parameter Boolean pre_u_start = false "The input before the start";
  initial equation
    pre(u) = pre_u_start;
  equation
    y = edge(u);
    annotation(Icon(graphics = {
      Line(points = {{-70, -50}, {0, -50}, {0, 50}, {70, 50}}, color = {52, 64, 140}, thickness = 0.5)}));
  end RisingEdge;

  block FallingEdge "True at the instant when the input turns false"
    extends Interfaces.PartialBooleanSISO_small;
    parameter Boolean pre_u_start = false "The input before the start";
  initial equation
    pre(u) = pre_u_start;
  equation
    y = pre(u) and not u;
    annotation(Icon(graphics = {
      Line(points = {{-70, 50}, {0, 50}, {0, -50}, {70, -50}}, color = {52, 64, 140}, thickness = 0.5)}));
  end FallingEdge;

  block ChangingEdge "True at each instant when the input flips"
    extends Interfaces.PartialBooleanSISO_small;
    parameter Boolean pre_u_start = false "The input before the start";
  initial equation
    pre(u) = pre_u_start;
  equation
    y = change(u);
    annotation(Icon(graphics = {
      Line(points = {{-76, -50}, {-30, -50}, {-30, 50}, {30, 50}, {30, -50}, {76, -50}}, color = {52, 64, 140},
        thickness = 0.5)}));
  end ChangingEdge;

  block OnDelay "Turns true once the input has been true for a while, and false at once"
    extends Interfaces.PartialBooleanSISO_small;
    parameter SI.Time delayTime "The wait; an input that is true from the start has none";
  protected
    discrete SI.Time due;
  initial equation
    pre(u) = u;
    due = time - 1;
  equation
    when u then
      due = time + delayTime;
    end when;
    y = u and time >= due;
    annotation(Icon(graphics = {
      Line(points = {{-76, 15}, {-45, 15}, {-45, 65}, {45, 65}, {45, 15}, {76, 15}}, color = {150, 158, 170}),
      Line(points = {{-76, -65}, {0, -65}, {0, -15}, {45, -15}, {45, -65}, {76, -65}}, color = {186, 60, 160},
        thickness = 0.5)}));
  end OnDelay;

  block MultiSwitch "The Boolean that belongs to the first true condition"
    extends Interfaces.Selector;
    input Boolean expr[nu] = fill(false, nu) "A value for each condition";
    parameter Boolean use_pre_as_default = true "Whether the output is held while none is true";
    parameter Boolean y_default = false "The output otherwise, and at first";
    BooleanOutput y(start = y_default, fixed = true) "Output"
      annotation(Placement(transformation(extent = {{300, -10}, {320, 10}})));
  protected
    Boolean choices[nu + 1] = cat(1, expr, {if use_pre_as_default then pre(y) else y_default});
  equation
    y = choices[first];
  end MultiSwitch;

protected
  partial block Tally "Counts the true inputs"
    extends Interfaces.PartialBooleanMISO;
  protected
    Integer count = sum(if u[k] then 1 else 0 for k in 1:nu);
  end Tally;
end MathBoolean;
