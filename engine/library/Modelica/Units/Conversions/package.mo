within Modelica.Units;
package Conversions "Conversions between SI and everyday units"
  extends Modelica.Icons.FunctionsPackage;

  function to_unit1 "Drops the unit of a value"
    extends Modelica.Icons.Function;
    input Real r;
    output Real result(unit = "1");
  algorithm
    result := r;
    annotation(Inline = true);
  end to_unit1;

  function to_degC "Temperature from SI to degrees Celsius"
    extends Modelica.Icons.Function;
    input SI.Temperature Kelvin;
    output NonSI.Temperature_degC Celsius;
  algorithm
    Celsius := Kelvin - 273.15;
    annotation(Inline = true);
  end to_degC;

  function from_degC "Temperature from degrees Celsius to SI"
    extends Modelica.Icons.Function;
    input NonSI.Temperature_degC Celsius;
    output SI.Temperature Kelvin;
  algorithm
    Kelvin := Celsius + 273.15;
    annotation(Inline = true);
  end from_degC;

  function to_degF "Temperature from SI to degrees Fahrenheit"
    extends Modelica.Icons.Function;
    input SI.Temperature Kelvin;
    output NonSI.Temperature_degF Fahrenheit;
  algorithm
    Fahrenheit := 1.8*Kelvin - 459.67;
    annotation(Inline = true);
  end to_degF;

  function from_degF "Temperature from degrees Fahrenheit to SI"
    extends Modelica.Icons.Function;
    input NonSI.Temperature_degF Fahrenheit;
    output SI.Temperature Kelvin;
  algorithm
    Kelvin := (Fahrenheit + 459.67)/1.8;
    annotation(Inline = true);
  end from_degF;

  function to_deg "Angle from SI to degrees"
    extends Modelica.Icons.Function;
    input SI.Angle radian;
    output NonSI.Angle_deg degree;
  algorithm
    degree := radian*Modelica.Constants.R2D;
    annotation(Inline = true);
  end to_deg;

  function from_deg "Angle from degrees to SI"
    extends Modelica.Icons.Function;
    input NonSI.Angle_deg degree;
    output SI.Angle radian;
  algorithm
    radian := degree*Modelica.Constants.D2R;
    annotation(Inline = true);
  end from_deg;

  function to_rpm "Angular velocity from SI to turns per minute"
    extends Modelica.Icons.Function;
    input SI.AngularVelocity rs;
    output NonSI.AngularVelocity_rpm rpm;
  algorithm
    rpm := rs*30/Modelica.Constants.pi;
    annotation(Inline = true);
  end to_rpm;

  function from_rpm "Angular velocity from turns per minute to SI"
    extends Modelica.Icons.Function;
    input NonSI.AngularVelocity_rpm rpm;
    output SI.AngularVelocity rs;
  algorithm
    rs := rpm*Modelica.Constants.pi/30;
    annotation(Inline = true);
  end from_rpm;

  function to_kmh "Velocity from SI to kilometres per hour"
    extends Modelica.Icons.Function;
    input SI.Velocity ms;
    output NonSI.Velocity_kmh kmh;
  algorithm
    kmh := ms*3.6;
    annotation(Inline = true);
  end to_kmh;

  function from_kmh "Velocity from kilometres per hour to SI"
    extends Modelica.Icons.Function;
    input NonSI.Velocity_kmh kmh;
    output SI.Velocity ms;
  algorithm
    ms := kmh/3.6;
    annotation(Inline = true);
  end from_kmh;

  function to_day "Time from SI to days"
    extends Modelica.Icons.Function;
    input SI.Time s;
    output NonSI.Time_day day;
  algorithm
    day := s/86400;
    annotation(Inline = true);
  end to_day;

  function from_day "Time from days to SI"
    extends Modelica.Icons.Function;
    input NonSI.Time_day day;
    output SI.Time s;
  algorithm
    s := day*86400;
    annotation(Inline = true);
  end from_day;

  function to_hour "Time from SI to hours"
    extends Modelica.Icons.Function;
    input SI.Time s;
    output NonSI.Time_hour hour;
  algorithm
    hour := s/3600;
    annotation(Inline = true);
  end to_hour;

  function from_hour "Time from hours to SI"
    extends Modelica.Icons.Function;
    input NonSI.Time_hour hour;
    output SI.Time s;
  algorithm
    s := hour*3600;
    annotation(Inline = true);
  end from_hour;

  function to_minute "Time from SI to minutes"
    extends Modelica.Icons.Function;
    input SI.Time s;
    output NonSI.Time_minute minute;
  algorithm
    minute := s/60;
    annotation(Inline = true);
  end to_minute;

  function from_minute "Time from minutes to SI"
    extends Modelica.Icons.Function;
    input NonSI.Time_minute minute;
    output SI.Time s;
  algorithm
    s := minute*60;
    annotation(Inline = true);
  end from_minute;

  function to_litre "Volume from SI to litres"
    extends Modelica.Icons.Function;
    input SI.Volume m3;
    output NonSI.Volume_litre litre;
  algorithm
    litre := m3*1000;
    annotation(Inline = true);
  end to_litre;

  function from_litre "Volume from litres to SI"
    extends Modelica.Icons.Function;
    input NonSI.Volume_litre litre;
    output SI.Volume m3;
  algorithm
    m3 := litre/1000;
    annotation(Inline = true);
  end from_litre;

  function to_Ah "Electric charge from SI to ampere hours"
    extends Modelica.Icons.Function;
    input SI.ElectricCharge Coulomb;
    output NonSI.ElectricCharge_Ah AmpereHour;
  algorithm
    AmpereHour := Coulomb/3600;
    annotation(Inline = true);
  end to_Ah;

  function from_Ah "Electric charge from ampere hours to SI"
    extends Modelica.Icons.Function;
    input NonSI.ElectricCharge_Ah AmpereHour;
    output SI.ElectricCharge Coulomb;
  algorithm
    Coulomb := AmpereHour*3600;
    annotation(Inline = true);
  end from_Ah;

  function to_Wh "Energy from SI to watt hours"
    extends Modelica.Icons.Function;
    input SI.Energy Joule;
    output NonSI.Energy_Wh WattHour;
  algorithm
    WattHour := Joule/3600;
    annotation(Inline = true);
  end to_Wh;

  function from_Wh "Energy from watt hours to SI"
    extends Modelica.Icons.Function;
    input NonSI.Energy_Wh WattHour;
    output SI.Energy Joule;
  algorithm
    Joule := WattHour*3600;
    annotation(Inline = true);
  end from_Wh;

  function to_kWh "Energy from SI to kilowatt hours"
    extends Modelica.Icons.Function;
    input SI.Energy J;
    output NonSI.Energy_kWh kWh;
  algorithm
    kWh := J/3.6e6;
    annotation(Inline = true);
  end to_kWh;

  function from_kWh "Energy from kilowatt hours to SI"
    extends Modelica.Icons.Function;
    input NonSI.Energy_kWh kWh;
    output SI.Energy J;
  algorithm
    J := kWh*3.6e6;
    annotation(Inline = true);
  end from_kWh;

  function to_bar "Pressure from SI to bar"
    extends Modelica.Icons.Function;
    input SI.Pressure Pa;
    output NonSI.Pressure_bar bar;
  algorithm
    bar := Pa/1e5;
    annotation(Inline = true);
  end to_bar;

  function from_bar "Pressure from bar to SI"
    extends Modelica.Icons.Function;
    input NonSI.Pressure_bar bar;
    output SI.Pressure Pa;
  algorithm
    Pa := bar*1e5;
    annotation(Inline = true);
  end from_bar;

  function to_Hz "Frequency from radians per second to hertz"
    extends Modelica.Icons.Function;
    input SI.AngularVelocity w;
    output SI.Frequency f;
  algorithm
    f := w/(2*Modelica.Constants.pi);
    annotation(Inline = true);
  end to_Hz;

  function from_Hz "Frequency from hertz to radians per second"
    extends Modelica.Icons.Function;
    input SI.Frequency f;
    output SI.AngularVelocity w;
  algorithm
    w := 2*Modelica.Constants.pi*f;
    annotation(Inline = true);
  end from_Hz;
end Conversions;
