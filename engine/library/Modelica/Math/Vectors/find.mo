within Modelica.Math.Vectors;
function find "Position of the first element with a value, or 0"
  extends Modelica.Icons.Function;
  input Real e;
  input Real v[:];
  input Real eps(min = 0) = 0 "Greatest difference that counts as none";
  output Integer result = 0;
algorithm
  for k in size(v, 1):-1:1 loop
    if abs(v[k] - e) <= eps then
      result := k;
    end if;
  end for;
end find;
