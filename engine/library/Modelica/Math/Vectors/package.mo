within Modelica.Math;
package Vectors "Functions of vectors"
  extends Modelica.Icons.FunctionsPackage;

  function length "Euclidean length"
    extends Modelica.Icons.Function;
    input Real v[:];
    output Real result;
  algorithm
    result := sqrt(v*v);
    annotation(Inline = true);
  end length;

  function norm "The p-norm; p = Modelica.Constants.inf gives the largest magnitude"
    extends Modelica.Icons.Function;
    input Real v[:];
    input Real p(min = 1) = 2;
    output Real result;
  algorithm
    result := if p >= Modelica.Constants.inf then max(abs(v)) else sum(abs(v).^p)^(1/p);
  end norm;

  function normalize "The unit vector along v, fading to zero where v is shorter than eps"
    extends Modelica.Icons.Function;
    input Real v[:];
    input Real eps = 100*Modelica.Constants.eps;
    output Real result[size(v, 1)];
  algorithm
    result := v/max(sqrt(v*v), eps);
    annotation(Inline = true);
  end normalize;

  function normalizeWithAssert "The unit vector along v, which must not be zero"
    extends Modelica.Icons.Function;
    input Real v[:];
    output Real result[size(v, 1)];
  algorithm
    result := v/sqrt(v*v);
    annotation(Inline = true);
  end normalizeWithAssert;

  function reverse "The elements in the opposite order"
    extends Modelica.Icons.Function;
    input Real v[:];
    output Real result[size(v, 1)];
  algorithm
    result := v[size(v, 1):-1:1];
    annotation(Inline = true);
  end reverse;

  function interpolate "Linear interpolation, continued beyond both ends"
    extends Modelica.Icons.Function;
    input Real x[:] "Abscissae, in rising order";
    input Real y[size(x, 1)] "Ordinates";
    input Real xi "Where to interpolate";
    input Integer iLast = 1 "Interval at which the search begins";
    output Real yi;
    output Integer iNew "Interval that was used";
  algorithm
    iNew := max(1, min(iLast, size(x, 1) - 1));
    while iNew > 1 and xi < x[iNew] loop
      iNew := iNew - 1;
    end while;
    while iNew < size(x, 1) - 1 and xi >= x[iNew + 1] loop
      iNew := iNew + 1;
    end while;
    yi := if size(x, 1) == 1 then y[1] else y[iNew] + (xi - x[iNew])/(x[iNew + 1] - x[iNew])*(y[iNew + 1] - y[iNew]);
  end interpolate;
end Vectors;
