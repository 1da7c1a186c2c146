within Modelica;
package Mechanics "Mechanics in one and three dimensions"
  extends Modelica.Icons.Package;
  import Modelica.Units.SI;
end Mechanics;
