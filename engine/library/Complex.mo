operator record Complex "A complex number"
  replaceable Real re "Real part";
  replaceable Real im "Imaginary part";

  encapsulated operator 'constructor' "Makes a complex number"
    import Complex;

    function fromReal "From its parts"
      input Real re;
      input Real im = 0;
      output Complex result(re = re, im = im);
    algorithm
      annotation(Inline = true);
    end fromReal;
  end 'constructor';

  encapsulated operator function '0' "Zero, so that flows can be summed"
    import Complex;
    output Complex result;
  algorithm
    result := Complex(0);
    annotation(Inline = true);
  end '0';

  encapsulated operator function '+' "Sum"
    import Complex;
    input Complex c1, c2;
    output Complex c3;
  algorithm
    c3 := Complex(c1.re + c2.re, c1.im + c2.im);
    annotation(Inline = true);
  end '+';

  encapsulated operator '-' "Negative and difference"
    import Complex;

    function negate "Negative"
      input Complex c1;
      output Complex c2;
    algorithm
      c2 := Complex(-c1.re, -c1.im);
      annotation(Inline = true);
    end negate;

    function subtract "Difference"
      input Complex c1, c2;
      output Complex c3;
    algorithm
      c3 := Complex(c1.re - c2.re, c1.im - c2.im);
      annotation(Inline = true);
    end subtract;
  end '-';

  encapsulated operator '*' "Products"
    import Complex;

    function multiply "Product"
      input Complex c1, c2;
      output Complex c3;
    algorithm
      c3 := Complex(c1.re*c2.re - c1.im*c2.im, c1.im*c2.re + c1.re*c2.im);
      annotation(Inline = true);
    end multiply;

    function scalarProduct "Sum of the products of two vectors' elements, neither conjugated"
      input Complex c1[:];
      input Complex c2[size(c1, 1)];
      output Complex c3;
    algorithm
      c3 := Complex(c1.re*c2.re - c1.im*c2.im, c1.im*c2.re + c1.re*c2.im);
      annotation(Inline = true);
    end scalarProduct;
  end '*';

  encapsulated operator function '/' "Quotient"
    import Complex;
    input Complex c1, c2;
    output Complex c3;
  algorithm
    c3 := Complex((c1.re*c2.re + c1.im*c2.im)/(c2.re^2 + c2.im^2), (c1.im*c2.re - c1.re*c2.im)/(c2.re^2 + c2.im^2));
    annotation(Inline = true);
  end '/';

  encapsulated operator '^' "Powers"
    import Complex;

    function complexPower "The principal value"
      input Complex c1, c2;
      output Complex c3;
    protected
      Real square = c1.re^2 + c1.im^2;
      Real angle = atan2(c1.im, c1.re);
      Real length = square^(c2.re/2)*exp(-c2.im*angle);
      Real phase = c2.re*angle + (if square > 0 then c2.im*log(square)/2 else 0);
    algorithm
      c3 := Complex(length*cos(phase), length*sin(phase));
      annotation(Inline = true);
    end complexPower;

    function integerPower "By repeated squaring, which is exact for whole numbers"
      input Complex c1;
      input Integer c2;
      output Complex c3;
    protected
      Complex factor = if c2 < 0 then Complex(1)/c1 else c1;
      Integer rest = abs(c2);
    algorithm
      c3 := Complex(1);
      while rest > 0 loop
        if mod(rest, 2) == 1 then
          c3 := c3*factor;
        end if;
        factor := factor*factor;
        rest := div(rest, 2);
      end while;
    end integerPower;
  end '^';

  encapsulated operator function '==' "Whether both parts are equal"
    import Complex;
    input Complex c1, c2;
    output Boolean result;
  algorithm
    result := c1.re == c2.re and c1.im == c2.im;
    annotation(Inline = true);
  end '==';

  encapsulated operator function '<>' "Whether either part differs"
    import Complex;
    input Complex c1, c2;
    output Boolean result;
  algorithm
    result := c1.re <> c2.re or c1.im <> c2.im;
    annotation(Inline = true);
  end '<>';

  encapsulated operator function 'String' "As text, such as 1 - 2*j"
    import Complex;
    input Complex c;
    input String name = "j" "Symbol of the imaginary unit";
    input Integer significantDigits = 6;
    output String s;
  algorithm
    s := String(c.re, significantDigits = significantDigits) + (if c.im == 0 then "" else (if c.im < 0 then " - "
      else " + ") + String(abs(c.im), significantDigits = significantDigits) + "*" + name);
    annotation(Inline = true);
  end 'String';
end Complex;
