within Modelica.Blocks;
package MathInteger "Arithmetic on Integer signals"
  extends Modelica.Icons.Package;

  block Sum "Weighted sum of any number of Integers"
    extends Interfaces.PartialIntegerMISO;
    parameter Integer k[nu] = fill(1, nu) "Weights";
  equation
    y = sum(k .* u);
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "Σ", textColor = {224, 128, 24})}));
  end Sum;

  block Product "Product of any number of Integers"
    extends Interfaces.PartialIntegerMISO;
  equation
    y = if nu > 0 then product(u) else 0;
    annotation(Icon(graphics = {
      Text(extent = {{-84, -42}, {84, 42}}, textString = "Π", textColor = {224, 128, 24})}));
  end Product;

  block MultiSwitch "The Integer that belongs to the first true condition"
    extends Interfaces.Selector;
    input Integer expr[nu] = fill(0, nu) "A value for each condition";
    parameter Boolean use_pre_as_default = true "Whether the output is held while none is true";
    parameter Integer y_default = 0 "The output otherwise, and at first";
    IntegerOutput y(start = y_default, fixed = true) "Output"
      annotation(Placement(transformation(extent = {{300, -10}, {320, 10}})));
  protected
    Integer choices[nu + 1] = cat(1, expr, {if use_pre_as_default then pre(y) else y_default});
  equation
    y = choices[first];
  end MultiSwitch;

  block TriggeredAdd "A counter: adds its input whenever a Boolean turns true"
    extends Icons.IntegerBlock;
    parameter Boolean use_reset = false "Whether it has the input reset" annotation(Evaluate = true);
    parameter Boolean use_set = false "Whether a reset takes its value from the input set instead of y_start"
      annotation(Evaluate = true);
    parameter Integer y_start = 0 "First output";
    IntegerInput u "What is added" annotation(Placement(transformation(extent = {{-180, -40}, {-100, 40}})));
    IntegerOutput y(start = y_start, fixed = true) "The total"
      annotation(Placement(transformation(extent = {{100, -20}, {140, 20}})));
    BooleanInput trigger "When to add"
      annotation(Placement(transformation(origin = {-60, -120}, extent = {{-20, -20}, {20, 20}}, rotation = 90)));
    BooleanInput reset if use_reset "Resets the total on turning true"
      annotation(Placement(transformation(origin = {60, -120}, extent = {{-20, -20}, {20, 20}}, rotation = 90)));
    IntegerInput set if use_set "Total after a reset"
      annotation(Placement(transformation(origin = {28, 98}, extent = {{-20, -20}, {20, 20}}, rotation = 270)));
  protected
    BooleanOutput restart;
    IntegerOutput target;
  equation
    connect(reset, restart);
    connect(set, target);
    if not use_reset then
      restart = false;
    end if;
    if not use_set then
      target = y_start;
    end if;
    when {trigger, restart} then
      y = if restart then target else pre(y) + u;
    end when;
    annotation(Icon(graphics = {
      Line(points = {{-70, -50}, {-25, -50}, {-25, 0}, {25, 0}, {25, 50}, {70, 50}}, color = {224, 128, 24},
        thickness = 0.5)}));
  end TriggeredAdd;
end MathInteger;
