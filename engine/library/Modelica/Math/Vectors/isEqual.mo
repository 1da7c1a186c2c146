within Modelica.Math.Vectors;
function isEqual "Whether two vectors have the same size and elements"
  extends Modelica.Icons.Function;
  input Real v1[:], v2[:];
  input Real eps(min = 0) = 0 "Greatest difference that counts as none";
  output Boolean result;
algorithm
  result := Matrices.isEqual({v1}, {v2}, eps);
end isEqual;
