within Modelica;
package Clocked "Sampled control with synchronous clocks"
  extends Modelica.Icons.Package;
  import Modelica.Blocks.Interfaces.{RealInput, RealOutput};

  package Types "Choices that clocks offer"
    extends Modelica.Icons.TypesPackage;
    type Resolution = enumeration(y, d, h, m, s, ms, us, ns) "Unit of a period, from a year to a nanosecond";
  end Types;
end Clocked;
