within Modelica.Blocks.Math;
package UnitConversions "Signals between SI and everyday units"
  extends Modelica.Icons.Package;
  import Modelica.Units.Conversions;

  block To_degC "From SI to degrees Celsius"
    extends Interfaces.PartialConversionBlock(u(unit = "K"), y(unit = "degC"));
  equation
    y = Conversions.to_degC(u);
    annotation(Icon(graphics = {
      Text(extent = {{-90, 25}, {10, 75}}, textString = "K", textColor = {52, 64, 140}),
      Text(extent = {{-10, -75}, {90, -25}}, textString = "degC", textColor = {52, 64, 140})}));
  end To_degC;

  block From_degC "From degrees Celsius to SI"
    extends Interfaces.PartialConversionBlock(u(unit = "degC"), y(unit = "K"));
  equation
    y = Conversions.from_degC(u);
    annotation(Icon(graphics = {
      Text(extent = {{-90, 25}, {10, 75}}, textString = "degC", textColor = {52, 64, 140}),
      Text(extent = {{-10, -75}, {90, -25}}, textString = "K", textColor = {52, 64, 140})}));
  end From_degC;

  block To_degF "From SI to degrees Fahrenheit"
    extends Interfaces.PartialConversionBlock(u(unit = "K"), y(unit = "degF"));
  equation
    y = Conversions.to_degF(u);
    annotation(Icon(graphics = {
      Text(extent = {{-90, 25}, {10, 75}}, textString = "K", textColor = {52, 64, 140}),
      Text(extent = {{-10, -75}, {90, -25}}, textString = "degF", textColor = {52, 64, 140})}));
  end To_degF;

  block From_degF "From degrees Fahrenheit to SI"
    extends Interfaces.PartialConversionBlock(u(unit = "degF"), y(unit = "K"));
  equation
    y = Conversions.from_degF(u);
    annotation(Icon(graphics = {
      Text(extent = {{-90, 25}, {10, 75}}, textString = "degF", textColor = {52, 64, 140}),
      Text(extent = {{-10, -75}, {90, -25}}, textString = "K", textColor = {52, 64, 140})}));
  end From_degF;

  block To_degRk "From SI to degrees Rankine"
    extends Interfaces.PartialConversionBlock(u(unit = "K"), y(unit = "degRk"));
  equation
    y = Conversions.to_degRk(u);
    annotation(Icon(graphics = {
      Text(extent = {{-90, 25}, {10, 75}}, textString = "K", textColor = {52, 64, 140}),
      Text(extent = {{-10, -75}, {90, -25}}, textString = "degRk", textColor = {52, 64, 140})}));
  end To_degRk;

  block From_degRk "From degrees Rankine to SI"
    extends Interfaces.PartialConversionBlock(u(unit = "degRk"), y(unit = "K"));
  equation
    y = Conversions.from_degRk(u);
    annotation(Icon(graphics = {
      Text(extent = {{-90, 25}, {10, 75}}, textString = "degRk", textColor = {52, 64, 140}),
      Text(extent = {{-10, -75}, {90, -25}}, textString = "K", textColor = {52, 64, 140})}));
  end From_degRk;

  block To_deg "From SI to degrees"
    extends Interfaces.PartialConversionBlock(u(unit = "rad"), y(unit = "deg"));
  equation
    y = Conversions.to_deg(u);
    annotation(Icon(graphics = {
      Text(extent = {{-90, 25}, {10, 75}}, textString = "rad", textColor = {52, 64, 140}),
      Text(extent = {{-10, -75}, {90, -25}}, textString = "deg", textColor = {52, 64, 140})}));
  end To_deg;

  block From_deg "From degrees to SI"
    extends Interfaces.PartialConversionBlock(u(unit = "deg"), y(unit = "rad"));
  equation
    y = Conversions.from_deg(u);
    annotation(Icon(graphics = {
      Text(extent = {{-90, 25}, {10, 75}}, textString = "deg", textColor = {52, 64, 140}),
      Text(extent = {{-10, -75}, {90, -25}}, textString = "rad", textColor = {52, 64, 140})}));
  end From_deg;

  block To_rpm "From SI to revolutions per minute"
    extends Interfaces.PartialConversionBlock(u(unit = "rad/s"), y(unit = "rev/min"));
  equation
    y = Conversions.to_rpm(u);
    annotation(Icon(graphics = {
      Text(extent = {{-90, 25}, {10, 75}}, textString = "rad/s", textColor = {52, 64, 140}),
      Text(extent = {{-10, -75}, {90, -25}}, textString = "rev/min", textColor = {52, 64, 140})}));
  end To_rpm;

  block From_rpm "From revolutions per minute to SI"
    extends Interfaces.PartialConversionBlock(u(unit = "rev/min"), y(unit = "rad/s"));
  equation
    y = Conversions.from_rpm(u);
    annotation(Icon(graphics = {
      Text(extent = {{-90, 25}, {10, 75}}, textString = "rev/min", textColor = {52, 64, 140}),
      Text(extent = {{-10, -75}, {90, -25}}, textString = "rad/s", textColor = {52, 64, 140})}));
  end From_rpm;

  block To_kmh "From SI to kilometres per hour"
    extends Interfaces.PartialConversionBlock(u(unit = "m/s"), y(unit = "km/h"));
  equation
    y = Conversions.to_kmh(u);
    annotation(Icon(graphics = {
      Text(extent = {{-90, 25}, {10, 75}}, textString = "m/s", textColor = {52, 64, 140}),
      Text(extent = {{-10, -75}, {90, -25}}, textString = "km/h", textColor = {52, 64, 140})}));
  end To_kmh;

  block From_kmh "From kilometres per hour to SI"
    extends Interfaces.PartialConversionBlock(u(unit = "km/h"), y(unit = "m/s"));
  equation
    y = Conversions.from_kmh(u);
    annotation(Icon(graphics = {
      Text(extent = {{-90, 25}, {10, 75}}, textString = "km/h", textColor = {52, 64, 140}),
      Text(extent = {{-10, -75}, {90, -25}}, textString = "m/s", textColor = {52, 64, 140})}));
  end From_kmh;

  block To_day "From SI to days"
    extends Interfaces.PartialConversionBlock(u(unit = "s"), y(unit = "d"));
  equation
    y = Conversions.to_day(u);
    annotation(Icon(graphics = {
      Text(extent = {{-90, 25}, {10, 75}}, textString = "s", textColor = {52, 64, 140}),
      Text(extent = {{-10, -75}, {90, -25}}, textString = "d", textColor = {52, 64, 140})}));
  end To_day;

  block From_day "From days to SI"
    extends Interfaces.PartialConversionBlock(u(unit = "d"), y(unit = "s"));
  equation
    y = Conversions.from_day(u);
    annotation(Icon(graphics = {
      Text(extent = {{-90, 25}, {10, 75}}, textString = "d", textColor = {52, 64, 140}),
      Text(extent = {{-10, -75}, {90, -25}}, textString = "s", textColor = {52, 64, 140})}));
  end From_day;

  block To_hour "From SI to hours"
    extends Interfaces.PartialConversionBlock(u(unit = "s"), y(unit = "h"));
  equation
    y = Conversions.to_hour(u);
    annotation(Icon(graphics = {
      Text(extent = {{-90, 25}, {10, 75}}, textString = "s", textColor = {52, 64, 140}),
      Text(extent = {{-10, -75}, {90, -25}}, textString = "h", textColor = {52, 64, 140})}));
  end To_hour;

  block From_hour "From hours to SI"
    extends Interfaces.PartialConversionBlock(u(unit = "h"), y(unit = "s"));
  equation
    y = Conversions.from_hour(u);
    annotation(Icon(graphics = {
      Text(extent = {{-90, 25}, {10, 75}}, textString = "h", textColor = {52, 64, 140}),
      Text(extent = {{-10, -75}, {90, -25}}, textString = "s", textColor = {52, 64, 140})}));
  end From_hour;

  block To_minute "From SI to minutes"
    extends Interfaces.PartialConversionBlock(u(unit = "s"), y(unit = "min"));
  equation
    y = Conversions.to_minute(u);
    annotation(Icon(graphics = {
      Text(extent = {{-90, 25}, {10, 75}}, textString = "s", textColor = {52, 64, 140}),
      Text(extent = {{-10, -75}, {90, -25}}, textString = "min", textColor = {52, 64, 140})}));
  end To_minute;

  block From_minute "From minutes to SI"
    extends Interfaces.PartialConversionBlock(u(unit = "min"), y(unit = "s"));
  equation
    y = Conversions.from_minute(u);
    annotation(Icon(graphics = {
      Text(extent = {{-90, 25}, {10, 75}}, textString = "min", textColor = {52, 64, 140}),
      Text(extent = {{-10, -75}, {90, -25}}, textString = "s", textColor = {52, 64, 140})}));
  end From_minute;

  block To_litre "From SI to litres"
    extends Interfaces.PartialConversionBlock(u(unit = "m3"), y(unit = "l"));
  equation
    y = Conversions.to_litre(u);
    annotation(Icon(graphics = {
      Text(extent = {{-90, 25}, {10, 75}}, textString = "m3", textColor = {52, 64, 140}),
      Text(extent = {{-10, -75}, {90, -25}}, textString = "l", textColor = {52, 64, 140})}));
  end To_litre;

  block From_litre "From litres to SI"
    extends Interfaces.PartialConversionBlock(u(unit = "l"), y(unit = "m3"));
  equation
    y = Conversions.from_litre(u);
    annotation(Icon(graphics = {
      Text(extent = {{-90, 25}, {10, 75}}, textString = "l", textColor = {52, 64, 140}),
      Text(extent = {{-10, -75}, {90, -25}}, textString = "m3", textColor = {52, 64, 140})}));
  end From_litre;

  block To_kWh "From SI to kilowatt hours"
    extends Interfaces.PartialConversionBlock(u(unit = "J"), y(unit = "kW.h"));
  equation
    y = Conversions.to_kWh(u);
    annotation(Icon(graphics = {
      Text(extent = {{-90, 25}, {10, 75}}, textString = "J", textColor = {52, 64, 140}),
      Text(extent = {{-10, -75}, {90, -25}}, textString = "kW.h", textColor = {52, 64, 140})}));
  end To_kWh;

  block From_kWh "From kilowatt hours to SI"
    extends Interfaces.PartialConversionBlock(u(unit = "kW.h"), y(unit = "J"));
  equation
    y = Conversions.from_kWh(u);
    annotation(Icon(graphics = {
      Text(extent = {{-90, 25}, {10, 75}}, textString = "kW.h", textColor = {52, 64, 140}),
      Text(extent = {{-10, -75}, {90, -25}}, textString = "J", textColor = {52, 64, 140})}));
  end From_kWh;

  block To_bar "From SI to bar"
    extends Interfaces.PartialConversionBlock(u(unit = "Pa"), y(unit = "bar"));
  equation
    y = Conversions.to_bar(u);
    annotation(Icon(graphics = {
      Text(extent = {{-90, 25}, {10, 75}}, textString = "Pa", textColor = {52, 64, 140}),
      Text(extent = {{-10, -75}, {90, -25}}, textString = "bar", textColor = {52, 64, 140})}));
  end To_bar;

  block From_bar "From bar to SI"
    extends Interfaces.PartialConversionBlock(u(unit = "bar"), y(unit = "Pa"));
  equation
    y = Conversions.from_bar(u);
    annotation(Icon(graphics = {
      Text(extent = {{-90, 25}, {10, 75}}, textString = "bar", textColor = {52, 64, 140}),
      Text(extent = {{-10, -75}, {90, -25}}, textString = "Pa", textColor = {52, 64, 140})}));
  end From_bar;

  block To_gps "From SI to grams per second"
    extends Interfaces.PartialConversionBlock(u(unit = "kg/s"), y(unit = "g/s"));
  equation
    y = Conversions.to_gps(u);
    annotation(Icon(graphics = {
      Text(extent = {{-90, 25}, {10, 75}}, textString = "kg/s", textColor = {52, 64, 140}),
      Text(extent = {{-10, -75}, {90, -25}}, textString = "g/s", textColor = {52, 64, 140})}));
  end To_gps;

  block From_gps "From grams per second to SI"
    extends Interfaces.PartialConversionBlock(u(unit = "g/s"), y(unit = "kg/s"));
  equation
    y = Conversions.from_gps(u);
    annotation(Icon(graphics = {
      Text(extent = {{-90, 25}, {10, 75}}, textString = "g/s", textColor = {52, 64, 140}),
      Text(extent = {{-10, -75}, {90, -25}}, textString = "kg/s", textColor = {52, 64, 140})}));
  end From_gps;
end UnitConversions;
