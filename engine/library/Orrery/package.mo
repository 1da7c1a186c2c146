package Orrery "Components that only Orrery has"
  extends Modelica.Icons.Package;
end Orrery;
