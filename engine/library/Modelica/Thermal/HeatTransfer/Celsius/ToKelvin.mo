within Modelica.Thermal.HeatTransfer.Celsius;
model ToKelvin "A signal from degrees Celsius to kelvins"
  extends Modelica.Blocks.Icons.Block;
  RealInput Celsius(unit = "degC") "Input" annotation(Placement(transformation(extent = {{-140, -20}, {-100, 20}})));
  RealOutput Kelvin(unit = "K") "Output" annotation(Placement(transformation(extent = {{100, -10}, {120, 10}})));
equation
  Kelvin = from_degC(Celsius);
  annotation(Icon(graphics = {
    Text(extent = {{-84, -42}, {84, 42}}, textString = "°C > K", textColor = {206, 66, 43})}));
end ToKelvin;
