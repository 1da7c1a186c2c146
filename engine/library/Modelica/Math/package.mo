within Modelica;
package Math "Common mathematical functions"
  extends Modelica.Icons.FunctionsPackage;

  function sin "Sine"
    extends Modelica.Icons.Function;
    input Real u;
    output Real y;
  algorithm
    y := .sin(u);
    annotation(Inline = true);
  end sin;

  function cos "Cosine"
    extends Modelica.Icons.Function;
    input Real u;
    output Real y;
  algorithm
    y := .cos(u);
    annotation(Inline = true);
  end cos;

  function tan "Tangent"
    extends Modelica.Icons.Function;
    input Real u;
    output Real y;
  algorithm
    y := .tan(u);
    annotation(Inline = true);
  end tan;

  function asin "Arc sine"
    extends Modelica.Icons.Function;
    input Real u;
    output Real y;
  algorithm
    y := .asin(u);
    annotation(Inline = true);
  end asin;

  function acos "Arc cosine"
    extends Modelica.Icons.Function;
    input Real u;
    output Real y;
  algorithm
    y := .acos(u);
    annotation(Inline = true);
  end acos;

  function atan "Arc tangent"
    extends Modelica.Icons.Function;
    input Real u;
    output Real y;
  algorithm
    y := .atan(u);
    annotation(Inline = true);
  end atan;

  function sinh "Hyperbolic sine"
    extends Modelica.Icons.Function;
    input Real u;
    output Real y;
  algorithm
    y := .sinh(u);
    annotation(Inline = true);
  end sinh;

  function cosh "Hyperbolic cosine"
    extends Modelica.Icons.Function;
    input Real u;
    output Real y;
  algorithm
    y := .cosh(u);
    annotation(Inline = true);
  end cosh;

  function tanh "Hyperbolic tangent"
    extends Modelica.Icons.Function;
    input Real u;
    output Real y;
  algorithm
    y := .tanh(u);
    annotation(Inline = true);
  end tanh;

  function exp "e to the power of u"
    extends Modelica.Icons.Function;
    input Real u;
    output Real y;
  algorithm
    y := .exp(u);
    annotation(Inline = true);
  end exp;

  function log "Logarithm to base e"
    extends Modelica.Icons.Function;
    input Real u;
    output Real y;
  algorithm
    y := .log(u);
    annotation(Inline = true);
  end log;

  function log10 "Logarithm to base 10"
    extends Modelica.Icons.Function;
    input Real u;
    output Real y;
  algorithm
    y := .log10(u);
    annotation(Inline = true);
  end log10;

  function asinh "Area hyperbolic sine"
    extends Modelica.Icons.Function;
    input Real u;
    output Real y;
  algorithm
    y := if u < 0 then -.log(sqrt(1 + u^2) - u) else .log(sqrt(1 + u^2) + u);
    annotation(Inline = true);
  end asinh;

  function acosh "Area hyperbolic cosine"
    extends Modelica.Icons.Function;
    input Real u;
    output Real y;
  algorithm
    y := .log(u + sqrt(u^2 - 1));
    annotation(Inline = true);
  end acosh;

  function atan2 "Angle of the point (u2, u1), between -pi and pi"
    extends Modelica.Icons.Function;
    input Real u1;
    input Real u2;
    output Real y;
  algorithm
    y := .atan2(u1, u2);
    annotation(Inline = true);
  end atan2;

  function atan3 "Angle of the point (u2, u1), within half a turn of y0"
    extends Modelica.Icons.Function;
    input Real u1;
    input Real u2;
    input Real y0 = 0;
    output Real y;
  algorithm
    y := y0 + .atan2(u1*.cos(y0) - u2*.sin(y0), u2*.cos(y0) + u1*.sin(y0));
    annotation(Inline = true);
  end atan3;

  function isEqual "Whether two numbers differ by at most eps"
    extends Modelica.Icons.Function;
    input Real s1;
    input Real s2;
    input Real eps = 0;
    output Boolean result;
  algorithm
    result := abs(s1 - s2) <= eps;
    annotation(Inline = true);
  end isEqual;

  function wrapAngle "The same direction as u, within one turn"
    extends Modelica.Icons.Function;
    input Real u;
    input Boolean positiveRange = false "Whether the result is in [0, 2 pi) rather than (-pi, pi]";
    output Real y;
  protected
    constant Real pi = Modelica.Constants.pi;
  algorithm
    y := if positiveRange then mod(u, 2*pi) else pi - mod(pi - u, 2*pi);
  end wrapAngle;
end Math;
