within Modelica.Blocks.Types;
type FilterType = enumeration(LowPass, HighPass, BandPass, BandStop) "Which frequencies a filter lets through";
