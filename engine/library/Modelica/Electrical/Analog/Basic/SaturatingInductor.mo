within Modelica.Electrical.Analog.Basic;
model SaturatingInductor "An inductor whose core saturates along an arc tangent"
  extends Interfaces.OnePort(i(start = 0));
  parameter SI.Current Inom(start = 1) "Nominal current";
  parameter SI.Inductance Lnom(start = 1) "Flux per current at that current";
  parameter SI.Inductance Lzer(start = 2*Lnom) "Inductance at small currents";
  parameter SI.Inductance Linf(start = Lnom/2) "Inductance at large currents";
  SI.Inductance Lact "Flux per current";
  SI.MagneticFlux Psi "Flux linkage";
protected
  parameter SI.Current knee(start = Inom/10, fixed = false) "Where saturation sets in";
initial equation
  assert(Linf < Lnom and Lnom < Lzer, "Lnom must lie above Linf and below Lzer");
  (Lnom - Linf)*Inom = (Lzer - Linf)*knee*atan(Inom/knee);
equation
  Psi = Linf*i + (Lzer - Linf)*knee*atan(i/knee);
  Lact = if noEvent(abs(i) > 1e-8*knee) then Psi/i else Lzer;
  der(Psi) = v;
  annotation(Icon(graphics = {
    Line(points = {{-100, 0}, {-60, 0}, {-52, 24}, {-38, 24}, {-30, 0}, {-22, 24}, {-8, 24}, {0, 0}, {8, 24}, {22, 24},
      {30, 0}, {38, 24}, {52, 24}, {60, 0}, {100, 0}}, color = {24, 100, 200}, thickness = 0.5),
    Line(points = {{-60, -30}, {-40, -14}, {40, -14}, {60, 2}}, color = {45, 55, 72}),
    Text(extent = {{-150, 34}, {150, 70}}, textString = "%name", textColor = {45, 55, 72})}));
end SaturatingInductor;
