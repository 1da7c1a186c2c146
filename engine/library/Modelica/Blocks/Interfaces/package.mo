within Modelica.Blocks;
package Interfaces "Signal connectors and base classes of blocks"
  extends Modelica.Icons.InterfacesPackage;
  connector RealInput = input Real "A Real signal that comes in"
    annotation(Icon(graphics = {Polygon(points = {{-60, 70}, {100, 0}, {-60, -70}, {-25, 0}}, lineColor = {52, 64, 140},
    fillColor = {52, 64, 140}, fillPattern = FillPattern.Solid)}),
    Diagram(graphics = {Polygon(points = {{10, 40}, {100, 0}, {10, -40}, {30, 0}}, lineColor = {52, 64, 140},
    fillColor = {52, 64, 140}, fillPattern = FillPattern.Solid), Text(extent = {{-150, 50}, {150, 86}},
    textString = "%name", textColor = {45, 55, 72})}));
  connector RealOutput = output Real "A Real signal that goes out"
    annotation(Icon(graphics = {Polygon(points = {{-100, 85}, {100, 0}, {-100, -85}}, lineColor = {52, 64, 140},
    fillColor = {255, 255, 255}, fillPattern = FillPattern.Solid)}),
    Diagram(graphics = {Polygon(points = {{-100, 45}, {0, 0}, {-100, -45}}, lineColor = {52, 64, 140},
    fillColor = {255, 255, 255}, fillPattern = FillPattern.Solid), Text(extent = {{-150, 50}, {150, 86}},
    textString = "%name", textColor = {45, 55, 72})}));
  connector BooleanInput = input Boolean "A Boolean signal that comes in"
    annotation(Icon(graphics = {Polygon(points = {{-60, 70}, {100, 0}, {-60, -70}, {-25, 0}},
    lineColor = {186, 60, 160}, fillColor = {186, 60, 160}, fillPattern = FillPattern.Solid)}),
    Diagram(graphics = {Polygon(points = {{10, 40}, {100, 0}, {10, -40}, {30, 0}}, lineColor = {186, 60, 160},
    fillColor = {186, 60, 160}, fillPattern = FillPattern.Solid), Text(extent = {{-150, 50}, {150, 86}},
    textString = "%name", textColor = {45, 55, 72})}));
  connector BooleanOutput = output Boolean "A Boolean signal that goes out"
    annotation(Icon(graphics = {Polygon(points = {{-100, 85}, {100, 0}, {-100, -85}}, lineColor = {186, 60, 160},
    fillColor = {255, 255, 255}, fillPattern = FillPattern.Solid)}),
    Diagram(graphics = {Polygon(points = {{-100, 45}, {0, 0}, {-100, -45}}, lineColor = {186, 60, 160},
    fillColor = {255, 255, 255}, fillPattern = FillPattern.Solid), Text(extent = {{-150, 50}, {150, 86}},
    textString = "%name", textColor = {45, 55, 72})}));
  connector IntegerInput = input Integer "An Integer signal that comes in"
    annotation(Icon(graphics = {Polygon(points = {{-60, 70}, {100, 0}, {-60, -70}, {-25, 0}},
    lineColor = {224, 128, 24}, fillColor = {224, 128, 24}, fillPattern = FillPattern.Solid)}),
    Diagram(graphics = {Polygon(points = {{10, 40}, {100, 0}, {10, -40}, {30, 0}}, lineColor = {224, 128, 24},
    fillColor = {224, 128, 24}, fillPattern = FillPattern.Solid), Text(extent = {{-150, 50}, {150, 86}},
    textString = "%name", textColor = {45, 55, 72})}));
  connector IntegerOutput = output Integer "An Integer signal that goes out"
    annotation(Icon(graphics = {Polygon(points = {{-100, 85}, {100, 0}, {-100, -85}}, lineColor = {224, 128, 24},
    fillColor = {255, 255, 255}, fillPattern = FillPattern.Solid)}),
    Diagram(graphics = {Polygon(points = {{-100, 45}, {0, 0}, {-100, -45}}, lineColor = {224, 128, 24},
    fillColor = {255, 255, 255}, fillPattern = FillPattern.Solid), Text(extent = {{-150, 50}, {150, 86}},
    textString = "%name", textColor = {45, 55, 72})}));

  partial block SO "A block with one output"
    extends Icons.Block;
    RealOutput y "Output" annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
  end SO;

  partial block MO "A block with a vector output"
    extends Icons.Block;
    parameter Integer nout = 1 "Number of outputs";
    RealOutput y[nout] "Outputs" annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
  end MO;

  partial block SISO "A block with one input and one output"
    extends SO;
    RealInput u "Input" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  end SISO;

  partial block SI2SO "A block with two inputs and one output"
    extends SO;
    RealInput u1 "First input" annotation(Placement(transformation(extent = {{-140, 40}, {-100, 80}})));
    RealInput u2 "Second input" annotation(Placement(transformation(extent = {{-140, -80}, {-100, -40}})));
  end SI2SO;

  partial block SIMO "A block with one input and a vector output"
    extends MO;
    RealInput u "Input" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  end SIMO;

  partial block MISO "A block with a vector input and one output"
    extends SO;
    parameter Integer nin = 1 "Number of inputs";
    RealInput u[nin] "Inputs" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  end MISO;

  partial block MIMO "A block with a vector input and a vector output"
    extends MO;
    parameter Integer nin = 1 "Number of inputs";
    RealInput u[nin] "Inputs" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  end MIMO;

  partial block MIMOs "A block with as many outputs as inputs"
    extends Icons.Block;
    parameter Integer n = 1 "Number of inputs";
    RealInput u[n] "Inputs" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
    RealOutput y[n] "Outputs" annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
  end MIMOs;

  partial block SignalSource "A block that makes a signal from a start time on"
    extends SO;
    parameter Real offset = 0 "Added to the signal at all times";
    parameter SI.Time startTime = 0 "When the signal begins";
  end SignalSource;

  partial block SVcontrol "A block that compares a set point with a measurement"
    extends SO;
    RealInput u_s "Set point" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
    RealInput u_m "Measurement"
      annotation(Placement(transformation(origin = {0, -120}, extent = {{-20, -20}, {20, 20}}, rotation = 90)));
  end SVcontrol;

  partial block DiscreteBlock "A block that acts at equal intervals"
    extends Icons.DiscreteBlock;
    parameter SI.Time samplePeriod(min = 100*Modelica.Constants.eps, start = 0.1) "Time between samples";
    parameter SI.Time startTime = 0 "Time of the first sample";
  protected
    Boolean sampleTrigger = sample(startTime, samplePeriod);
  end DiscreteBlock;

  partial block DiscreteSISO "A block that samples one input"
    extends DiscreteBlock;
    RealInput u "Input" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
    RealOutput y "Output" annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
  end DiscreteSISO;

  partial block IntegerSO "A block with one Integer output"
    extends Icons.IntegerBlock;
    IntegerOutput y "Output" annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
  end IntegerSO;

  partial block partialBooleanSO "A block with one Boolean output"
    extends Icons.BooleanBlock;
    BooleanOutput y "Output" annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
  end partialBooleanSO;

  partial block partialBooleanSource "A block that makes a Boolean signal"
    extends partialBooleanSO;
  end partialBooleanSource;

  partial block partialBooleanSISO "A block with one Boolean input and output"
    extends partialBooleanSO;
    BooleanInput u "Input" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  end partialBooleanSISO;

  partial block BooleanSISO "A block from one Boolean to another"
    extends partialBooleanSISO;
  end BooleanSISO;

  partial block partialBooleanSI2SO "A block that combines two Booleans"
    extends partialBooleanSO;
    BooleanInput u1 "First input" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
    BooleanInput u2 "Second input" annotation(Placement(transformation(extent = {{-140, -100}, {-100, -60}})));
  end partialBooleanSI2SO;

  partial block partialBooleanComparison "A block that compares two signals"
    extends partialBooleanSO;
    RealInput u1 "Left side" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
    RealInput u2 "Right side" annotation(Placement(transformation(extent = {{-140, -100}, {-100, -60}})));
  end partialBooleanComparison;

  partial block partialBooleanThresholdComparison "A block that compares a signal with a constant"
    extends partialBooleanSO;
    parameter Real threshold = 0 "Right side";
    RealInput u "Left side" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  end partialBooleanThresholdComparison;
end Interfaces;
