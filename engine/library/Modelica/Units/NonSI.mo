within Modelica.Units;
package NonSI "Quantities in everyday units"
  extends Modelica.Icons.TypesPackage;
  type Temperature_degC = Real(final quantity = "ThermodynamicTemperature", final unit = "degC")
    "Temperature in degrees Celsius";
  type Temperature_degF = Real(final quantity = "ThermodynamicTemperature", final unit = "degF")
    "Temperature in degrees Fahrenheit";
  type Angle_deg = Real(final quantity = "Angle", final unit = "deg") "Angle in degrees";
  type AngularVelocity_rpm = Real(final quantity = "AngularVelocity", final unit = "rev/min")
    "Angular velocity in turns per minute";
  type Velocity_kmh = Real(final quantity = "Velocity", final unit = "km/h") "Velocity in kilometres per hour";
  type Time_day = Real(final quantity = "Time", final unit = "d") "Time in days";
  type Time_hour = Real(final quantity = "Time", final unit = "h") "Time in hours";
  type Time_minute = Real(final quantity = "Time", final unit = "min") "Time in minutes";
  type Volume_litre = Real(final quantity = "Volume", final unit = "l") "Volume in litres";
  type ElectricCharge_Ah = Real(final quantity = "ElectricCharge", final unit = "A.h")
    "Electric charge in ampere hours";
  type Energy_Wh = Real(final quantity = "Energy", final unit = "W.h") "Energy in watt hours";
  type Energy_kWh = Real(final quantity = "Energy", final unit = "kW.h") "Energy in kilowatt hours";
  type Pressure_bar = Real(final quantity = "Pressure", final unit = "bar") "Pressure in bar";
  type Temperature_degRk = Real(final quantity = "ThermodynamicTemperature", final unit = "degRk")
    "Temperature in degrees Rankine";
  type MassFlowRate_gps = Real(final quantity = "MassFlowRate", final unit = "g/s") "Mass flow in grams per second";
end NonSI;
