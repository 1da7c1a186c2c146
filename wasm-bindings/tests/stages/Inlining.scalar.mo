model Inlining "An inlined function keeps its assertion under its branch"
  function root
    input Real x;
    output Real y;
  algorithm
    assert(x >= 0, "negative");
    y := sqrt(x);
  end root;
  parameter Real from = 0.6;
  Real y = if time > from or time < 0.1 then root(abs(time - 0.3) - 0.1) else 0;
end Inlining;
