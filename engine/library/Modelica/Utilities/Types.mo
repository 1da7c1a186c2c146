within Modelica.Utilities;
package Types "Results of the utilities"
  extends Modelica.Icons.TypesPackage;

  type Compare = enumeration(Less, Equal, Greater) "How one string sorts against another";
end Types;
