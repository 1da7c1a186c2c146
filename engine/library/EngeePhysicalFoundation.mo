package EngeePhysicalFoundation "Components under the names that Engee models use"
  extends Modelica.Icons.Package;

  package Electrical "Circuits"
    extends Modelica.Icons.Package;
    import Modelica.Electrical.Analog;

    connector Pin = Analog.Interfaces.PositivePin "An electrical terminal";

    package Elements "Two-poles and the ground"
      extends Modelica.Icons.Package;

      model Resistor = Analog.Basic.Resistor(R = 1) "Ohm's law";
      model Capacitor = Analog.Basic.Capacitor(C = 1e-6) "Stores charge";
      model Inductor = Analog.Basic.Inductor(L = 1e-6) "Stores magnetic flux";
      model Ground = Analog.Basic.Ground "Holds its pin at zero potential";

      model PieceWiseLinearDiode "A diode whose curve is two straight lines"
        extends Analog.Interfaces.OnePort;
        parameter Real v_forward(unit = "V") = 0.6 "Voltage above which it conducts";
        parameter Real R_on(unit = "Ohm") = 0.3 "Resistance while it conducts";
        parameter Real G_off(unit = "S") = 1e-8 "Conductance while it blocks";
      equation
        i = smooth(0, if v > v_forward then G_off*v_forward + (v - v_forward)/R_on else G_off*v);
        annotation(Icon(graphics = {
          Line(points = {{-100, 0}, {100, 0}}, color = {45, 55, 72}),
          Polygon(points = {{-30, 32}, {30, 0}, {-30, -32}}, lineColor = {45, 55, 72}, fillColor = {255, 255, 255},
            fillPattern = FillPattern.Solid),
          Line(points = {{30, 32}, {30, -32}}, color = {45, 55, 72}, thickness = 0.5),
          Text(extent = {{-150, 42}, {150, 78}}, textString = "%name", textColor = {45, 55, 72})}));
      end PieceWiseLinearDiode;
    end Elements;

    package Sources "Ideal sources"
      extends Modelica.Icons.Package;

      model DCVoltage = Analog.Sources.ConstantVoltage(V = 1) "A fixed voltage";
      model DCCurrent = Analog.Sources.ConstantCurrent(I = 1) "A fixed current";

      partial model Alternating "A source of a sine wave"
        extends Analog.Interfaces.OnePort;
        parameter Real amplitude = 1 "Peak value";
        parameter Real phase(unit = "rad") = 0 "Angle at time 0";
        parameter Real frequency(unit = "Hz") = 50 "Frequency";
      protected
        Real wave = amplitude*sin(2*Modelica.Constants.pi*frequency*time + phase);
        annotation(Icon(graphics = {
          Line(points = {{-100, 0}, {100, 0}}, color = {45, 55, 72}),
          Ellipse(extent = {{-46, -46}, {46, 46}}, lineColor = {45, 55, 72}, fillColor = {255, 255, 255},
            fillPattern = FillPattern.Solid),
          Line(points = {{-28, 0}, {-14, 36}, {14, -36}, {28, 0}}, color = {45, 55, 72}, smooth = Smooth.Bezier),
          Text(extent = {{-150, 54}, {150, 90}}, textString = "%name", textColor = {45, 55, 72})}));
      end Alternating;

      model ACVoltage "An alternating voltage"
        extends Alternating;
      equation
        v = wave;
      end ACVoltage;

      model ACCurrent "An alternating current"
        extends Alternating;
      equation
        i = wave;
      end ACCurrent;
    end Sources;
  end Electrical;

  package Tables "What tablelookup calls"
    extends Modelica.Icons.Package;

    function slopeAt "The slope of the modified Akima curve at one of its points"
      input Real xs[:];
      input Real ys[size(xs, 1)];
      input Integer k;
      output Real slope;
    protected
      Integer n = size(xs, 1);
      Real d[size(xs, 1) + 3] "Slopes of the segments, and of two more that continue the trend at each end";
      Real before;
      Real after;
    algorithm
      for j in 1:n - 1 loop
        d[j + 2] := (ys[j + 1] - ys[j])/(xs[j + 1] - xs[j]);
      end for;
      d[2] := 2*d[3] - d[min(4, n + 1)];
      d[1] := 2*d[2] - d[3];
      d[n + 2] := 2*d[n + 1] - d[n];
      d[n + 3] := 2*d[n + 2] - d[n + 1];
      before := abs(d[k + 3] - d[k + 2]) + abs(d[k + 3] + d[k + 2])/2;
      after := abs(d[k + 1] - d[k]) + abs(d[k + 1] + d[k])/2;
      slope := if before + after > 0 then (before*d[k + 1] + after*d[k + 2])/(before + after) else 0;
    end slopeAt;

    function lookup1 "Interpolates along one axis"
      input Real xs[:];
      input Real ys[size(xs, 1)];
      input Real x;
      input String interpolation = "linear";
      input String extrapolation = "linear";
      output Real y;
    protected
      Integer n = size(xs, 1);
      Integer k = 1;
      Real h;
      Real s;
      Real left;
      Real right;
    algorithm
      assert(interpolation == "linear" or interpolation == "smooth", "interpolation is \"linear\" or \"smooth\"");
      assert(extrapolation == "linear" or extrapolation == "nearest", "extrapolation is \"linear\" or \"nearest\"");
      assert(n > 1, "a table needs two points on each axis");
      for j in 2:n loop
        assert(xs[j] > xs[j - 1], "the points on a table's axis must rise");
        if j < n and x >= xs[j] then
          k := j;
        end if;
      end for;
      h := xs[k + 1] - xs[k];
      s := (x - xs[k])/h;
      if extrapolation == "nearest" then
        s := min(max(s, 0), 1);
      end if;
      left := if interpolation == "smooth" then h*slopeAt(xs, ys, k) else ys[k + 1] - ys[k];
      right := if interpolation == "smooth" then h*slopeAt(xs, ys, k + 1) else left;
      if s < 0 then
        y := ys[k] + s*left;
      elseif s > 1 then
        y := ys[k + 1] + (s - 1)*right;
      else
        y := ys[k] + s*s*(3 - 2*s)*(ys[k + 1] - ys[k]) + s*(1 - s)*((1 - s)*left - s*right);
      end if;
    end lookup1;

    function lookup2 "Interpolates along the second axis, then along the first"
      input Real xs1[:];
      input Real xs2[:];
      input Real ys[size(xs1, 1), size(xs2, 1)];
      input Real x1;
      input Real x2;
      input String interpolation = "linear";
      input String extrapolation = "linear";
      output Real y;
    algorithm
      y := lookup1(xs1, {lookup1(xs2, ys[k, :], x2, interpolation, extrapolation) for k in 1:size(xs1, 1)}, x1,
        interpolation, extrapolation);
    end lookup2;

    function lookup3 "Interpolates along the last two axes, then along the first"
      input Real xs1[:];
      input Real xs2[:];
      input Real xs3[:];
      input Real ys[size(xs1, 1), size(xs2, 1), size(xs3, 1)];
      input Real x1;
      input Real x2;
      input Real x3;
      input String interpolation = "linear";
      input String extrapolation = "linear";
      output Real y;
    algorithm
      y := lookup1(xs1, {lookup2(xs2, xs3, ys[k, :, :], x2, x3, interpolation, extrapolation) for k in 1:size(xs1, 1)},
        x1, interpolation, extrapolation);
    end lookup3;
  end Tables;
end EngeePhysicalFoundation;
