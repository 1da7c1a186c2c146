within Modelica.Blocks.Continuous;
package Internal "Design of analog filters"
  extends Modelica.Icons.InternalPackage;
  import Modelica.Blocks.Types.{AnalogFilter, FilterType};
  import Modelica.ComplexMath;

  function prototype "Poles of a low pass that cuts off at 1 rad/s: the real ones, then one of each pair"
    extends Modelica.Icons.Function;
    input AnalogFilter kind;
    input Integer order;
    input Integer reals "How many poles are real";
    input Real ripple "In decibels";
    input Boolean normalized;
    output Real poles[div(order + reals, 2), 2] "Real and imaginary parts";
  protected
    Integer n = div(order + reals, 2);
    Real recurrence[order, order] = zeros(order, order);
    Real roots[order, 2];
    Real stretch = Modelica.Math.asinh(1/sqrt(10^(ripple/10) - 1))/order;
    Real angle, w, power;
    Real low = 0, high = 100;
  algorithm
    if kind == AnalogFilter.CriticalDamping then
      poles := fill({-1.0, 0.0}, n);
    elseif kind == AnalogFilter.Bessel then
      assert(order <= 20, "the poles of a Bessel filter are accurate only up to order 20");
      // The zeros of a Bessel polynomial are the eigenvalues of its recurrence, and the poles are their inverses.
      recurrence[1, 1] := -1;
      for k in 1:order - 1 loop
        recurrence[k, k + 1] := 1/(2*k - 1);
        recurrence[k + 1, k] := -1/(2*k + 1);
      end for;
      roots := Modelica.Math.Matrices.eigenValues(recurrence);
      roots := Modelica.Math.Matrices.sort(roots[:, {2, 1}]);
      for k in 1:n loop
        poles[k, :] := roots[order - n + k, {2, 1}]/(roots[order - n + k, :]*roots[order - n + k, :]);
      end for;
    else
      for k in 1:n loop
        angle := if k <= reals then pi/2 else pi*(2*(if kind == AnalogFilter.Butterworth then k - reals - 1 else n - k)
          + 1)/(2*order);
        poles[k, :] := {-sin(angle), cos(angle)} .* (if kind == AnalogFilter.ChebyshevI then {sinh(stretch),
          cosh(stretch)} else {1, 1});
      end for;
    end if;
    if normalized and kind <> AnalogFilter.Butterworth then
      // Bisection finds where the gain is 3 dB down.
      for step in 1:60 loop
        w := (low + high)/2;
        power := 1;
        for k in 1:n, side in 1:(if k <= reals then 1 else 2) loop
          power := power*(poles[k, :]*poles[k, :])/(poles[k, 1]^2 + (w + (2*side - 3)*poles[k, 2])^2);
        end for;
        if power > 10^(-0.3) then
          low := w;
        else
          high := w;
        end if;
      end for;
      poles := poles/w;
    end if;
  end prototype;

  function sections "Moves the poles of a prototype to a filter's frequencies"
    extends Modelica.Icons.Function;
    input Real poles[:, 2];
    input Integer reals;
    input Integer n "Number of sections";
    input FilterType kind;
    input SI.AngularFrequency lower, upper;
    output Real s[n, 5] "Rows {w, d, a, b, c} for (a + b z + c z^2)/(1 + d z + z^2), where z = s/w";
  protected
    Real centre = sqrt(lower*upper);
    Complex p, half, pole;
    Real w;
    Integer row = 0;
  algorithm
    for k in 1:size(poles, 1) loop
      p := Complex(poles[k, 1], poles[k, 2]);
      if kind == FilterType.HighPass or kind == FilterType.BandStop then
        p := 1/p;
      end if;
      if kind == FilterType.LowPass or kind == FilterType.HighPass then
        s[k, :] := cat(1, {upper*ComplexMath.abs(p), -2*p.re/ComplexMath.abs(p)}, if kind == FilterType.LowPass then {1,
          0, 0} else {0, 0, 1});
      else
        // Each pole p becomes the roots of s^2 - p*(upper - lower)*s + centre^2.
        half := p*((upper - lower)/2);
        for side in 1:(if k <= reals then 1 else 2) loop
          pole := if k <= reals then half else half + (2*side - 3)*ComplexMath.sqrt(half*half - centre^2);
          w := if k <= reals then centre else ComplexMath.abs(pole);
          row := row + 1;
          s[row, :] := cat(1, {w, -2*pole.re/w}, if kind == FilterType.BandPass then {0, 2*ComplexMath.abs(half)/w, 0}
            else {(centre/w)^2, 0, 1});
        end for;
      end if;
    end for;
  end sections;
end Internal;
