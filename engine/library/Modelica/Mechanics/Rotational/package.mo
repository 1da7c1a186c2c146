within Modelica.Mechanics;
package Rotational "Shafts, gears and clutches that turn about one axis"
  extends Modelica.Icons.Package;
  import Modelica.Blocks.Interfaces.{RealInput, RealOutput};
end Rotational;
