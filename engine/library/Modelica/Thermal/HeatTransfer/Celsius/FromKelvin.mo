within Modelica.Thermal.HeatTransfer.Celsius;
model FromKelvin "A signal from kelvins to degrees Celsius"
  extends Modelica.Blocks.Icons.Block;
  RealInput Kelvin(unit = "K") "Input" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  RealOutput Celsius(unit = "degC") "Output" annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
equation
  Celsius = to_degC(Kelvin);
  annotation(Icon(graphics = {
    Text(extent = {{-84, -42}, {84, 42}}, textString = "K > °C", textColor = {206, 66, 43})}));
end FromKelvin;
