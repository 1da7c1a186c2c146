within Modelica.Mechanics.Internal;
function softSign "The sign of a speed, with its jump smoothed"
  extends Modelica.Icons.Function;
  input Real x "The speed, over that at which smoothing ends";
  input Modelica.Blocks.Types.Regularization shape;
  output Real y;
protected
  constant Real quarter = Modelica.Constants.pi/2;
algorithm
  y := if shape == Modelica.Blocks.Types.Regularization.Exp then tanh(50*x) elseif abs(x) >= 1 then sign(x)
    elseif shape == Modelica.Blocks.Types.Regularization.Sine then sin(quarter*x)
    elseif shape == Modelica.Blocks.Types.Regularization.Linear then x else sign(x)*(1 - cos(quarter*x));
  annotation(Inline = true);
end softSign;
