within Modelica.Math.Vectors;
function sort "The elements in order"
  extends Modelica.Icons.Function;
  input Real v[:];
  input Boolean ascending = true;
  output Real sorted_v[size(v, 1)];
  output Integer indices[size(v, 1)] "Where each was";
algorithm
  (, indices) := Matrices.sort(matrix(v), true, ascending);
  sorted_v := v[indices];
end sort;
