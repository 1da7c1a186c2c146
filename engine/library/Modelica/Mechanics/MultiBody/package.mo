within Modelica.Mechanics;
package MultiBody "Rigid bodies, joints and forces in three dimensions"
  extends Modelica.Icons.Package;
end MultiBody;
