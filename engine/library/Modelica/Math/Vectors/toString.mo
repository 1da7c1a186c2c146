within Modelica.Math.Vectors;
function toString "As text, one element to a line"
  extends Modelica.Icons.Function;
  input Real v[:];
  input String name = "";
  input Integer significantDigits = 6;
  output String s;
algorithm
  s := Matrices.toString(matrix(v), name, significantDigits);
end toString;
