within Modelica.Math.Matrices;
function toString "As text, one row to a line"
  extends Modelica.Icons.Function;
  input Real M[:, :];
  input String name = "";
  input Integer significantDigits = 6;
  output String s;
algorithm
  s := if name == "" then "\n" else "\n" + name + " =\n";
  for i in 1:size(M, 1) loop
    for j in 1:size(M, 2) loop
      s := s + String(M[i, j], significantDigits = significantDigits, minimumLength = significantDigits + 8,
        leftJustified = false);
    end for;
    s := s + "\n";
  end for;
end toString;
