package Modelica "Orrery's built-in components: an independent subset under the standard library's names"
  extends Modelica.Icons.Package;
  annotation(version = "4.1.0", conversion(noneFromVersion = "4.0.0",
    from(version = {"3.0", "3.0.1", "3.1", "3.2", "3.2.1", "3.2.2", "3.2.3"}, script = "From3.mos")));
end Modelica;
