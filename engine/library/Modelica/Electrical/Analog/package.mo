within Modelica.Electrical;
package Analog "Lumped circuit elements, sources and meters"
  extends Modelica.Icons.Package;
  import Modelica.Blocks.Interfaces.{BooleanInput, RealInput, RealOutput};
  import Modelica.Units.SI;
end Analog;
