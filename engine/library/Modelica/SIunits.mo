within Modelica;
package SIunits "The units under their names in version 3 of the standard library"
  extends Modelica.Units.SI;
  type Temp_K = Modelica.Units.SI.Temperature "Temperature in kelvin";
  type Temp_C = Modelica.Units.NonSI.Temperature_degC "Temperature in degrees Celsius";

  package Conversions "Conversions between SI and everyday units"
    extends Modelica.Units.Conversions;
    package NonSIunits = Modelica.Units.NonSI "Quantities in everyday units";
  end Conversions;
end SIunits;
