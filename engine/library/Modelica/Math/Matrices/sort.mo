within Modelica.Math.Matrices;
function sort "The rows or columns in order of their first elements, then of their second, and so on"
  extends Modelica.Icons.Function;
  input Real M[:, :];
  input Boolean sortRows = true;
  input Boolean ascending = true;
  output Real sorted_M[size(M, 1), size(M, 2)];
  output Integer indices[if sortRows then size(M, 1) else size(M, 2)] "Where each was";
protected
  Real keys[size(indices, 1), if sortRows then size(M, 2) else size(M, 1)];
  Integer place, column;
algorithm
  keys := (if ascending then 1 else -1)*(if sortRows then M else transpose(M));
  for k in 1:size(keys, 1) loop
    place := k;
    while place > 1 loop
      column := 1;
      while column < size(keys, 2) and keys[k, column] == keys[indices[place - 1], column] loop
        column := column + 1;
      end while;
      if keys[k, column] >= keys[indices[place - 1], column] then
        break;
      end if;
      indices[place] := indices[place - 1];
      place := place - 1;
    end while;
    indices[place] := k;
  end for;
  sorted_M := if sortRows then M[indices, :] else M[:, indices];
end sort;
