model IfEquations "Branches are paired by their variables"
  Real x;
  Boolean b;
equation
  if time > 0.5 then
    x = 1;
    b = x > 0;
  else
    b = false;
    2 = x;
  end if;
end IfEquations;
