package Modelica "Orrery's built-in components: an independent subset under the standard library's names"
  extends Modelica.Icons.Package;
  annotation(version = "4.1.0", conversion(noneFromVersion = "4.0.0", noneFromVersion = "3.2.3",
    noneFromVersion = "3.2.2", noneFromVersion = "3.2.1"));
end Modelica;
