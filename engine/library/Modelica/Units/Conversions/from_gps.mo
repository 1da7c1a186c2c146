within Modelica.Units.Conversions;
function from_gps "Mass flow from grams per second to SI"
  extends Modelica.Icons.Function;
  input NonSI.MassFlowRate_gps gps;
  output SI.MassFlowRate kgps;
algorithm
  kgps := gps/1000;
  annotation(Inline = true);
end from_gps;
