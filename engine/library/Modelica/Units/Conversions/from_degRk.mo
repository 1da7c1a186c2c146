within Modelica.Units.Conversions;
function from_degRk "Temperature from degrees Rankine to SI"
  extends Modelica.Icons.Function;
  input NonSI.Temperature_degRk Rankine;
  output SI.Temperature Kelvin;
algorithm
  Kelvin := Rankine/1.8;
  annotation(Inline = true);
end from_degRk;
