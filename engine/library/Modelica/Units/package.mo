within Modelica;
package Units "Types that carry a unit"
  extends Modelica.Icons.Package;
end Units;
