within Modelica;
package Electrical "Electric circuits"
  extends Modelica.Icons.Package;
end Electrical;
