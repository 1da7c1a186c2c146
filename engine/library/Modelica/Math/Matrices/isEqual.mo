within Modelica.Math.Matrices;
function isEqual "Whether two matrices have the same sizes and elements"
  extends Modelica.Icons.Function;
  input Real M1[:, :], M2[:, :];
  input Real eps(min = 0) = 0 "Greatest difference that counts as none";
  output Boolean result;
algorithm
  result := size(M1, 1) == size(M2, 1) and size(M1, 2) == size(M2, 2);
  if result and size(M1, 1)*size(M1, 2) > 0 then
    result := max(abs(M1 - M2)) <= eps;
  end if;
end isEqual;
