within Modelica.Thermal;
package HeatTransfer "Lumped heat storage, conduction, convection and radiation"
  extends Modelica.Icons.Package;
  import Modelica.Blocks.Interfaces.{RealInput, RealOutput};
  import Modelica.Units.SI;
end HeatTransfer;
