within Modelica.Blocks.Logical;
block Change "True at each instant when the input flips"
  extends Interfaces.partialBooleanSISO;
  parameter Boolean pre_u_start = false "The input before the start";
initial equation
  pre(u) = pre_u_start;
equation
  y = change(u);
  annotation(Icon(graphics = {
    Line(points = {{-76, -50}, {-30, -50}, {-30, 50}, {30, 50}, {30, -50}, {76, -50}}, color = {52, 64, 140},
      thickness = 0.5)}));
end Change;
