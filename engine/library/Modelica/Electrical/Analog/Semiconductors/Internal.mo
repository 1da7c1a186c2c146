within Modelica.Electrical.Analog.Semiconductors;
package Internal "What transistors of both polarities share"
  extends Modelica.Icons.InternalPackage;

  function thermalVoltage "kT/q"
    extends Modelica.Icons.Function;
    input SI.Temperature T;
    output SI.Voltage v;
  algorithm
    v := Modelica.Constants.k/Modelica.Constants.q*T;
    annotation(Inline = true);
  end thermalVoltage;

  function warming "Factor by which a junction's saturation current grows from a nominal temperature"
    extends Modelica.Icons.Function;
    input SI.Temperature T, nominal;
    input Real gap "In electronvolts";
    input Real power;
    output Real factor;
  algorithm
    factor := (T/nominal)^power*exp(gap/thermalVoltage(nominal) - gap/thermalVoltage(T));
    annotation(Inline = true);
  end warming;

  partial model Bipolar "The transport form of the Ebers-Moll model, with the Early effect and stored charge"
    extends Interfaces.ConditionalHeatPort(useHeatPort = useTemperatureDependency);
    parameter Real Bf = 50 "Forward current gain";
    parameter Real Br = 0.1 "Reverse current gain";
    parameter SI.Current Is = 1e-16 "Saturation current";
    parameter SI.InversePotential Vak = 0.02 "One over the Early voltage";
    parameter SI.Time Tauf = 0.12e-9 "Forward transit time";
    parameter SI.Time Taur = 5e-9 "Reverse transit time";
    parameter SI.Capacitance Ccs = 1e-12 "Capacitance from collector to substrate";
    parameter SI.Capacitance Cje = 0.4e-12 "Capacitance of the emitter junction without bias";
    parameter SI.Capacitance Cjc = 0.5e-12 "Capacitance of the collector junction without bias";
    parameter SI.Voltage Phie = 0.8 "Built-in voltage of the emitter junction";
    parameter Real Me = 0.4 "Its grading exponent";
    parameter SI.Voltage Phic = 0.8 "Built-in voltage of the collector junction";
    parameter Real Mc = 0.333 "Its grading exponent";
    parameter SI.Conductance Gbc = 1e-15 "Leakage of the collector junction";
    parameter SI.Conductance Gbe = 1e-15 "Leakage of the emitter junction";
    parameter Real EMin = -100 "Exponent below which a junction's curve goes on straight";
    parameter Real EMax = 40 "Exponent above which it does";
    parameter SI.Voltage Vt = 0.02585 "Thermal voltage, unless it follows its temperature";
    parameter Boolean useTemperatureDependency = false "Whether it follows its temperature" annotation(Evaluate = true);
    parameter SI.Temperature Tnom = 300.15 "Temperature at which the parameters hold";
    parameter Real XTI = 3 "Power of the temperature in the saturation current";
    parameter Real XTB = 0 "Power of the temperature in the gains";
    parameter SI.Voltage EG = 1.11 "Band gap";
    parameter Real NF = 1.0 "Ideality factor of the emitter junction";
    parameter Real NR = 1.0 "Ideality factor of the collector junction";
    parameter SI.Voltage IC = 0 "First voltage from collector to substrate";
    parameter Boolean UIC = false "Whether it starts from IC" annotation(Evaluate = true);
    parameter Boolean useSubstrate = false "Whether the substrate has a pin, or is at zero volts"
      annotation(Evaluate = true);
    Interfaces.Pin C "Collector" annotation(Placement(transformation(extent = {{90, 50}, {110, 70}})));
    Interfaces.Pin B "Base" annotation(Placement(transformation(extent = {{-110, -10}, {-90, 10}})));
    Interfaces.Pin E "Emitter" annotation(Placement(transformation(extent = {{90, -70}, {110, -50}})));
    Interfaces.NegativePin S(v = vS, i = iS) if useSubstrate "Substrate"
      annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
    SI.Voltage vt_t = if useTemperatureDependency then thermalVoltage(T_heatPort) else Vt "Thermal voltage in use";
    SI.Voltage vS "Potential of the substrate";
    SI.Current iS "Current into it";
    SI.Voltage vcs = C.v - vS "From collector to substrate";
  protected
    constant Integer polarity "1 for NPN, -1 for PNP";
    // Each vector holds the emitter junction, then the collector junction.
    SI.Voltage bias[2] = polarity*{B.v - E.v, B.v - C.v};
    SI.Voltage scale[2] = {NF, NR}*vt_t;
    SI.Current saturation = Is*(if useTemperatureDependency then warming(T_heatPort, Tnom, EG, XTI) else 1);
    Real gains[2] = {Bf, Br}*(if useTemperatureDependency then (T_heatPort/Tnom)^XTB else 1);
    Real bounded[2] = {max(EMin, min(EMax, bias[k]/scale[k])) for k in 1:2};
    Real injection[2] = {exp(bounded[k])*(1 + bias[k]/scale[k] - bounded[k]) for k in 1:2};
    SI.Current diode[2] = saturation*(injection .- 1) + {Gbe, Gbc} .* bias;
    SI.Capacitance storage[2] = saturation*{Tauf, Taur} .* injection ./ scale + {Cje*depletion(bias[1]/Phie, Me),
      Cjc*depletion(bias[2]/Phic, Mc)};
    SI.Current base[2] = diode ./ gains + storage .* der(bias);
    SI.Current transport = (diode[1] - diode[2])*(1 - Vak*bias[2]);
  initial equation
    if UIC then
      vcs = IC;
    end if;
  equation
    if not useSubstrate then
      vS = 0;
    end if;
    iS = -Ccs*der(vcs);
    B.i = polarity*sum(base);
    E.i = -polarity*(transport + base[1]);
    C.i = polarity*(transport - base[2]) - iS;
    LossPower = bias*(diode ./ gains) + transport*(bias[1] - bias[2]);
    annotation(Icon(graphics = {
      Ellipse(extent = {{-60, -66}, {72, 66}}, lineColor = {24, 100, 200}, fillColor = {224, 237, 253},
        fillPattern = FillPattern.Solid),
      Line(points = {{-100, 0}, {-20, 0}}, color = {24, 100, 200}),
      Rectangle(extent = {{-24, -40}, {-16, 40}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
        fillPattern = FillPattern.Solid),
      Line(points = {{-20, 15}, {40, 60}, {100, 60}}, color = {24, 100, 200}),
      Line(points = {{-20, -15}, {40, -60}, {100, -60}}, color = {24, 100, 200}),
      Text(extent = {{-150, 76}, {150, 112}}, textString = "%name", textColor = {45, 55, 72})}));
  end Bipolar;

  function depletion "A junction's capacitance over that without bias; it goes on straight under forward bias"
    extends Modelica.Icons.Function;
    input Real bias "Over the built-in voltage";
    input Real grading;
    output Real factor;
  algorithm
    factor := (1 - min(bias, 0))^(-grading) + grading*max(bias, 0);
    annotation(Inline = true);
  end depletion;

  partial model FieldEffect "The square-law model of a MOS transistor, with a linear body effect"
    extends Interfaces.ConditionalHeatPort(useHeatPort = useTemperatureDependency);
    parameter SI.Length W = 20e-6 "Drawn width of the channel";
    parameter SI.Length L = 6e-6 "Its drawn length";
    parameter SI.Length dW = -2.5e-6 "Added to the width";
    parameter SI.Length dL "Added to the length";
    parameter SI.Transconductance Beta "Transconductance parameter of a square channel";
    parameter SI.Voltage Vt "Threshold without bias on the bulk";
    parameter Real K2 "Shift of the threshold per volt on the bulk";
    parameter Real K5 "Factor on the voltage at which the channel pinches off";
    parameter SI.Resistance RDS = 1e7 "Leakage resistance from drain to source";
    parameter Boolean useTemperatureDependency = false "Whether it follows its temperature" annotation(Evaluate = true);
    parameter SI.Temperature Tnom = 300.15 "Temperature at which the parameters hold";
    parameter Real kvt "Relative change of Vt per kelvin";
    parameter Real kk2 "Relative change of K2 per kelvin";
    Interfaces.Pin D "Drain" annotation(Placement(transformation(extent = {{90, 50}, {110, 70}})));
    Interfaces.Pin G "Gate" annotation(Placement(transformation(extent = {{-110, -70}, {-90, -50}})));
    Interfaces.Pin S "Source" annotation(Placement(transformation(extent = {{90, -70}, {110, -50}})));
    Interfaces.Pin B "Bulk" annotation(Placement(transformation(extent = {{90, -10}, {110, 10}})));
  protected
    constant Integer polarity "1 for an n channel, -1 for a p channel";
    SI.TemperatureDifference heating = if useTemperatureDependency then T_heatPort - Tnom else 0;
    SI.Voltage ends[2] = polarity*{S.v, D.v};
    SI.Voltage foot = min(ends) "The end that acts as the source";
    SI.Voltage pinch = K5*(polarity*(G.v - Vt*(1 + kvt*heating)) - foot + K2*(1 + kk2*heating)*min(polarity*B.v - foot,
      0));
    SI.Voltage depth[2] = {max(pinch + foot - ends[k], 0) for k in 1:2} "A measure of the channel's charge at each end";
  equation
    assert(W + dW > 0 and L + dL > 0, "the channel must have a positive width and length");
    D.i = (D.v - S.v)/RDS + polarity*Beta*(1 + heating/Tnom)^(-1.5)*(W + dW)/(L + dL)*(depth[1]^2 - depth[2]^2)/2;
    S.i = -D.i;
    G.i = 0;
    B.i = 0;
    LossPower = D.i*(D.v - S.v);
    annotation(Icon(graphics = {
      Line(points = {{-100, -60}, {-30, -60}, {-30, 60}}, color = {24, 100, 200}),
      Rectangle(extent = {{-14, -70}, {-6, 70}}, lineColor = {24, 100, 200}, fillColor = {24, 100, 200},
        fillPattern = FillPattern.Solid),
      Line(points = {{-10, 60}, {100, 60}}, color = {24, 100, 200}),
      Line(points = {{-10, 0}, {100, 0}}, color = {24, 100, 200}),
      Line(points = {{-10, -60}, {100, -60}}, color = {24, 100, 200}),
      Text(extent = {{-150, 80}, {150, 116}}, textString = "%name", textColor = {45, 55, 72})}));
  end FieldEffect;
end Internal;
