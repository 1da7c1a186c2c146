within Modelica.Units.Conversions;
function to_degRk "Temperature from SI to degrees Rankine"
  extends Modelica.Icons.Function;
  input SI.Temperature Kelvin;
  output NonSI.Temperature_degRk Rankine;
algorithm
  Rankine := 1.8*Kelvin;
  annotation(Inline = true);
end to_degRk;
