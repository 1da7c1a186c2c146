within Modelica;
package ComplexMath "Functions of complex numbers"
  extends Modelica.Icons.FunctionsPackage;
  final constant Complex j = Complex(0, 1) "The imaginary unit";

  function real "Real part"
    extends Modelica.Icons.Function;
    input Complex c;
    output Real r;
  algorithm
    r := c.re;
    annotation(Inline = true);
  end real;

  function imag "Imaginary part"
    extends Modelica.Icons.Function;
    input Complex c;
    output Real r;
  algorithm
    r := c.im;
    annotation(Inline = true);
  end imag;

  function abs "Magnitude"
    extends Modelica.Icons.Function;
    input Complex c;
    output Real result;
  algorithm
    result := .sqrt(c.re^2 + c.im^2);
    annotation(Inline = true);
  end abs;

  function arg "Angle"
    extends Modelica.Icons.Function;
    input Complex c;
    input Modelica.Units.SI.Angle phi0 = 0 "The result lies within half a turn of this";
    output Modelica.Units.SI.Angle phi;
  algorithm
    phi := Modelica.Math.atan3(c.im, c.re, phi0);
    annotation(Inline = true);
  end arg;

  function fromPolar "From magnitude and angle"
    extends Modelica.Icons.Function;
    input Real len;
    input Modelica.Units.SI.Angle phi;
    output Complex c;
  algorithm
    c := Complex(.cos(phi)*len, .sin(phi)*len);
    annotation(Inline = true);
  end fromPolar;

  function conj "Conjugate"
    extends Modelica.Icons.Function;
    input Complex c1;
    output Complex c2;
  algorithm
    c2 := Complex(c1.re, -c1.im);
    annotation(Inline = true);
  end conj;

  function sqrt "Principal square root"
    extends Modelica.Icons.Function;
    input Complex c1;
    output Complex c2;
  algorithm
    c2 := fromPolar(.sqrt(abs(c1)), arg(c1)/2);
    annotation(Inline = true);
  end sqrt;

  function exp "Exponential"
    extends Modelica.Icons.Function;
    input Complex c1;
    output Complex c2;
  algorithm
    c2 := fromPolar(.exp(c1.re), c1.im);
    annotation(Inline = true);
  end exp;

  function log "Principal logarithm"
    extends Modelica.Icons.Function;
    input Complex c1;
    output Complex c2;
  algorithm
    c2 := Complex(.log(abs(c1)), arg(c1));
    annotation(Inline = true);
  end log;

  function sin "Sine"
    extends Modelica.Icons.Function;
    input Complex c1;
    output Complex c2;
  algorithm
    c2 := Complex(.sin(c1.re)*(.cosh(c1.im)), .cos(c1.re)*(.sinh(c1.im)));
    annotation(Inline = true);
  end sin;

  function cos "Cosine"
    extends Modelica.Icons.Function;
    input Complex c1;
    output Complex c2;
  algorithm
    c2 := Complex(.cos(c1.re)*(.cosh(c1.im)), -.sin(c1.re)*(.sinh(c1.im)));
    annotation(Inline = true);
  end cos;

  function tan "Tangent"
    extends Modelica.Icons.Function;
    input Complex c1;
    output Complex c2;
  algorithm
    c2 := sin(c1)/cos(c1);
    annotation(Inline = true);
  end tan;

  function sinh "Hyperbolic sine"
    extends Modelica.Icons.Function;
    input Complex c1;
    output Complex c2;
  algorithm
    c2 := -j*sin(j*c1);
    annotation(Inline = true);
  end sinh;

  function cosh "Hyperbolic cosine"
    extends Modelica.Icons.Function;
    input Complex c1;
    output Complex c2;
  algorithm
    c2 := cos(j*c1);
    annotation(Inline = true);
  end cosh;

  function tanh "Hyperbolic tangent"
    extends Modelica.Icons.Function;
    input Complex c1;
    output Complex c2;
  algorithm
    c2 := sinh(c1)/cosh(c1);
    annotation(Inline = true);
  end tanh;

  function asin "Arc sine"
    extends Modelica.Icons.Function;
    input Complex c1;
    output Complex c2;
  algorithm
    c2 := -j*asinh(j*c1);
    annotation(Inline = true);
  end asin;

  function acos "Arc cosine"
    extends Modelica.Icons.Function;
    input Complex c1;
    output Complex c2;
  algorithm
    c2 := Modelica.Constants.pi/2 - asin(c1);
    annotation(Inline = true);
  end acos;

  function atan "Arc tangent"
    extends Modelica.Icons.Function;
    input Complex c1;
    output Complex c2;
  algorithm
    c2 := -j*atanh(j*c1);
    annotation(Inline = true);
  end atan;

  function asinh "Inverse hyperbolic sine"
    extends Modelica.Icons.Function;
    input Complex c1;
    output Complex c2;
  algorithm
    c2 := log(c1 + sqrt(1 + c1*c1));
    annotation(Inline = true);
  end asinh;

  function acosh "Inverse hyperbolic cosine"
    extends Modelica.Icons.Function;
    input Complex c1;
    output Complex c2;
  algorithm
    c2 := log(c1 + sqrt(c1 - 1)*sqrt(c1 + 1));
    annotation(Inline = true);
  end acosh;

  function atanh "Inverse hyperbolic tangent"
    extends Modelica.Icons.Function;
    input Complex c1;
    output Complex c2;
  algorithm
    c2 := log((1 + c1)/(1 - c1))/2;
    annotation(Inline = true);
  end atanh;

  function sum "Sum of the elements"
    extends Modelica.Icons.Function;
    input Complex v[:];
    output Complex result;
  algorithm
    result := Complex(.sum(v.re), .sum(v.im));
    annotation(Inline = true);
  end sum;

  function product "Product of the elements"
    extends Modelica.Icons.Function;
    input Complex v[:];
    output Complex result;
  algorithm
    result := Complex(1);
    for k in 1:size(v, 1) loop
      result := result*v[k];
    end for;
  end product;

  function max "The first element of greatest magnitude"
    extends Modelica.Icons.Function;
    input Complex v[:];
    output Complex result;
    output Integer index;
  algorithm
    index := 1;
    for k in 2:size(v, 1) loop
      if abs(v[k]) > abs(v[index]) then
        index := k;
      end if;
    end for;
    result := v[index];
  end max;

  function min "The first element of least magnitude"
    extends Modelica.Icons.Function;
    input Complex v[:];
    output Complex result;
    output Integer index;
  algorithm
    index := 1;
    for k in 2:size(v, 1) loop
      if abs(v[k]) < abs(v[index]) then
        index := k;
      end if;
    end for;
    result := v[index];
  end min;

  package Vectors "Functions of complex vectors"
    extends Modelica.Icons.FunctionsPackage;

    function norm "The p-norm"
      extends Modelica.Icons.Function;
      input Complex v[:];
      input Real p(min = 1) = 2;
      output Real result;
    algorithm
      result := Modelica.Math.Vectors.norm({abs(v[k]) for k in 1:size(v, 1)}, p);
    end norm;

    function length "Euclidean length"
      extends Modelica.Icons.Function;
      input Complex v[:];
      output Real result;
    algorithm
      result := norm(v);
    end length;

    function normalize "The vector over its length"
      extends Modelica.Icons.Function;
      input Complex v[:];
      input Real eps = 100*Modelica.Constants.eps "Least length to divide by";
      output Complex result[size(v, 1)];
    algorithm
      result := {v[k]/(.max(length(v), eps)) for k in 1:size(v, 1)};
    end normalize;

    function reverse "The elements from last to first"
      extends Modelica.Icons.Function;
      input Complex v[:];
      output Complex result[size(v, 1)];
    algorithm
      result := {v[k] for k in size(v, 1):-1:1};
    end reverse;
  end Vectors;
end ComplexMath;
