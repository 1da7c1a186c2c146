within Modelica;
package Blocks "Signal sources, arithmetic, controllers and logic"
  extends Modelica.Icons.Package;
  import Modelica.Blocks.Interfaces.{BooleanInput, BooleanOutput, IntegerInput, IntegerOutput, RealInput, RealOutput};
  import Modelica.Constants.pi;
  import Modelica.Units.SI;
end Blocks;
