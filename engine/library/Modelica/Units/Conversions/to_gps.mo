within Modelica.Units.Conversions;
function to_gps "Mass flow from SI to grams per second"
  extends Modelica.Icons.Function;
  input SI.MassFlowRate kgps;
  output NonSI.MassFlowRate_gps gps;
algorithm
  gps := 1000*kgps;
  annotation(Inline = true);
end to_gps;
