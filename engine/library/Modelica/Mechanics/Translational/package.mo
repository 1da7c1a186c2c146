within Modelica.Mechanics;
package Translational "Masses, springs and stops that move along a line"
  extends Modelica.Icons.Package;
  import Modelica.Blocks.Interfaces.{RealInput, RealOutput};
end Translational;
