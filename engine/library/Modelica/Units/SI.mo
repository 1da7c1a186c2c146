within Modelica.Units;
package SI "Quantities in SI units"
  extends Modelica.Icons.TypesPackage;
  type Angle = Real(final quantity = "Angle", final unit = "rad", displayUnit = "deg") "Angle";
  type SolidAngle = Real(final quantity = "SolidAngle", final unit = "sr") "Solid angle";
  type Length = Real(final quantity = "Length", final unit = "m") "Length";
  type Position = Length "Position";
  type Distance = Length(min = 0) "Distance";
  type PathLength = Length "Path length";
  type Breadth = Length(min = 0) "Breadth";
  type Height = Length(min = 0) "Height";
  type Thickness = Length(min = 0) "Thickness";
  type Radius = Length(min = 0) "Radius";
  type Diameter = Length(min = 0) "Diameter";
  type Wavelength = Length "Wavelength";
  type Area = Real(final quantity = "Area", final unit = "m2") "Area";
  type Volume = Real(final quantity = "Volume", final unit = "m3") "Volume";
  type Time = Real(final quantity = "Time", final unit = "s") "Time";
  type Duration = Time "Duration";
  type Period = Time "Period";
  type Frequency = Real(final quantity = "Frequency", final unit = "Hz") "Frequency";
  type AngularFrequency = Real(final quantity = "AngularFrequency", final unit = "rad/s") "Angular frequency";
  type AngularVelocity = Real(final quantity = "AngularVelocity", final unit = "rad/s") "Angular velocity";
  type AngularAcceleration = Real(final quantity = "AngularAcceleration", final unit = "rad/s2") "Angular acceleration";
  type AngularJerk = Real(final quantity = "AngularJerk", final unit = "rad/s3") "Angular jerk";
  type Velocity = Real(final quantity = "Velocity", final unit = "m/s") "Velocity";
  type Acceleration = Real(final quantity = "Acceleration", final unit = "m/s2") "Acceleration";
  type Jerk = Real(final quantity = "Jerk", final unit = "m/s3") "Jerk";
  type WaveNumber = Real(final quantity = "WaveNumber", final unit = "m-1") "Wave number";
  type DampingCoefficient = Real(final quantity = "DampingCoefficient", final unit = "s-1") "Damping coefficient";
  type Damping = DampingCoefficient "Damping";
  type Mass = Real(final quantity = "Mass", final unit = "kg", min = 0) "Mass";
  type Density = Real(final quantity = "Density", final unit = "kg/m3", displayUnit = "g/cm3", min = 0) "Density";
  type SpecificVolume = Real(final quantity = "SpecificVolume", final unit = "m3/kg", min = 0) "Specific volume";
  type LinearDensity = Real(final quantity = "LinearDensity", final unit = "kg/m", min = 0) "Linear density";
  type SurfaceDensity = Real(final quantity = "SurfaceDensity", final unit = "kg/m2", min = 0) "Surface density";
  type Momentum = Real(final quantity = "Momentum", final unit = "kg.m/s") "Momentum";
  type Impulse = Real(final quantity = "Impulse", final unit = "N.s") "Impulse";
  type AngularMomentum = Real(final quantity = "AngularMomentum", final unit = "kg.m2/s") "Angular momentum";
  type AngularImpulse = Real(final quantity = "AngularImpulse", final unit = "N.m.s") "Angular impulse";
  type MomentOfInertia = Real(final quantity = "MomentOfInertia", final unit = "kg.m2") "Moment of inertia";
  type Inertia = MomentOfInertia "Inertia";
  type Force = Real(final quantity = "Force", final unit = "N") "Force";
  type Weight = Force "Weight";
  type Torque = Real(final quantity = "Torque", final unit = "N.m") "Torque";
  type MomentOfForce = Torque "Moment of force";
  type TranslationalSpringConstant = Real(final quantity = "TranslationalSpringConstant", final unit = "N/m")
    "Translational spring constant";
  type TranslationalDampingConstant = Real(final quantity = "TranslationalDampingConstant", final unit = "N.s/m")
    "Translational damping constant";
  type RotationalSpringConstant = Real(final quantity = "RotationalSpringConstant", final unit = "N.m/rad")
    "Rotational spring constant";
  type RotationalDampingConstant = Real(final quantity = "RotationalDampingConstant", final unit = "N.m.s/rad")
    "Rotational damping constant";
  type ElectricalTorqueConstant = Real(final quantity = "ElectricalTorqueConstant", final unit = "N.m/A")
    "Electrical torque constant";
  type ElectricalForceConstant = Real(final quantity = "ElectricalForceConstant", final unit = "N/A")
    "Electrical force constant";
  type Pressure = Real(final quantity = "Pressure", final unit = "Pa", displayUnit = "bar") "Pressure";
  type AbsolutePressure = Pressure(min = 0) "Absolute pressure";
  type PressureDifference = Pressure "Pressure difference";
  type BulkModulus = Pressure "Bulk modulus";
  type Stress = Real(final quantity = "Stress", final unit = "Pa") "Stress";
  type NormalStress = Stress "Normal stress";
  type ShearStress = Stress "Shear stress";
  type ModulusOfElasticity = Stress "Modulus of elasticity";
  type ShearModulus = Stress "Shear modulus";
  type Strain = Real(final quantity = "Strain", final unit = "1") "Strain";
  type PoissonNumber = Real(final quantity = "PoissonNumber", final unit = "1") "Poisson number";
  type SecondMomentOfArea = Real(final quantity = "SecondMomentOfArea", final unit = "m4") "Second moment of area";
  type CoefficientOfFriction = Real(final quantity = "CoefficientOfFriction", final unit = "1")
    "Coefficient of friction";
  type DynamicViscosity = Real(final quantity = "DynamicViscosity", final unit = "Pa.s", min = 0) "Dynamic viscosity";
  type KinematicViscosity = Real(final quantity = "KinematicViscosity", final unit = "m2/s", min = 0)
    "Kinematic viscosity";
  type SurfaceTension = Real(final quantity = "SurfaceTension", final unit = "N/m") "Surface tension";
  type Energy = Real(final quantity = "Energy", final unit = "J") "Energy";
  type Work = Energy "Work";
  type PotentialEnergy = Energy "Potential energy";
  type KineticEnergy = Energy "Kinetic energy";
  type Heat = Energy "Heat";
  type InternalEnergy = Energy "Internal energy";
  type Enthalpy = Energy "Enthalpy";
  type EnergyDensity = Real(final quantity = "EnergyDensity", final unit = "J/m3") "Energy density";
  type Power = Real(final quantity = "Power", final unit = "W") "Power";
  type EnergyFlowRate = Power "Energy flow rate";
  type EnthalpyFlowRate = Power "Enthalpy flow rate";
  type HeatFlowRate = Power "Heat flow rate";
  type ActivePower = Power "Active power";
  type ApparentPower = Real(final quantity = "ApparentPower", final unit = "V.A") "Apparent power";
  type ReactivePower = Real(final quantity = "ReactivePower", final unit = "var") "Reactive power";
  type Efficiency = Real(final quantity = "Efficiency", final unit = "1", min = 0) "Efficiency";
  type MassFlowRate = Real(final quantity = "MassFlowRate", final unit = "kg/s") "Mass flow rate";
  type VolumeFlowRate = Real(final quantity = "VolumeFlowRate", final unit = "m3/s") "Volume flow rate";
  type MassFraction = Real(final quantity = "MassFraction", final unit = "1", min = 0) "Mass fraction";
  type ThermodynamicTemperature = Real(final quantity = "ThermodynamicTemperature", final unit = "K",
    displayUnit = "degC", min = 0, start = 288.15, nominal = 300) "Thermodynamic temperature"
    annotation(absoluteValue = true);
  type Temperature = ThermodynamicTemperature "Temperature";
  type TemperatureDifference = Real(final quantity = "ThermodynamicTemperature", final unit = "K")
    "Temperature difference" annotation(absoluteValue = false);
  type TemperatureSlope = Real(final quantity = "TemperatureSlope", final unit = "K/s") "Temperature slope";
  type LinearTemperatureCoefficient = Real(final quantity = "LinearTemperatureCoefficient", final unit = "1/K")
    "Linear temperature coefficient";
  type LinearExpansionCoefficient = Real(final quantity = "LinearExpansionCoefficient", final unit = "1/K")
    "Linear expansion coefficient";
  type HeatFlux = Real(final quantity = "HeatFlux", final unit = "W/m2") "Heat flux";
  type ThermalConductivity = Real(final quantity = "ThermalConductivity", final unit = "W/(m.K)")
    "Thermal conductivity";
  type CoefficientOfHeatTransfer = Real(final quantity = "CoefficientOfHeatTransfer", final unit = "W/(m2.K)")
    "Coefficient of heat transfer";
  type SurfaceCoefficientOfHeatTransfer = CoefficientOfHeatTransfer "Surface coefficient of heat transfer";
  type ThermalResistance = Real(final quantity = "ThermalResistance", final unit = "K/W") "Thermal resistance";
  type ThermalConductance = Real(final quantity = "ThermalConductance", final unit = "W/K") "Thermal conductance";
  type ThermalDiffusivity = Real(final quantity = "ThermalDiffusivity", final unit = "m2/s") "Thermal diffusivity";
  type HeatCapacity = Real(final quantity = "HeatCapacity", final unit = "J/K") "Heat capacity";
  type SpecificHeatCapacity = Real(final quantity = "SpecificHeatCapacity", final unit = "J/(kg.K)")
    "Specific heat capacity";
  type SpecificHeatCapacityAtConstantPressure = SpecificHeatCapacity "Specific heat capacity at constant pressure";
  type SpecificHeatCapacityAtConstantVolume = SpecificHeatCapacity "Specific heat capacity at constant volume";
  type RatioOfSpecificHeatCapacities = Real(final quantity = "RatioOfSpecificHeatCapacities", final unit = "1")
    "Ratio of specific heat capacities";
  type Entropy = Real(final quantity = "Entropy", final unit = "J/K") "Entropy";
  type EntropyFlowRate = Real(final quantity = "EntropyFlowRate", final unit = "J/(K.s)") "Entropy flow rate";
  type SpecificEntropy = Real(final quantity = "SpecificEntropy", final unit = "J/(kg.K)") "Specific entropy";
  type SpecificEnergy = Real(final quantity = "SpecificEnergy", final unit = "J/kg") "Specific energy";
  type SpecificInternalEnergy = SpecificEnergy "Specific internal energy";
  type SpecificEnthalpy = SpecificEnergy "Specific enthalpy";
  type Emissivity = Real(final quantity = "Emissivity", final unit = "1") "Emissivity";
  type Irradiance = Real(final quantity = "Irradiance", final unit = "W/m2") "Irradiance";
  type ElectricCurrent = Real(final quantity = "ElectricCurrent", final unit = "A") "Electric current";
  type Current = ElectricCurrent "Current";
  type CurrentSlope = Real(final quantity = "CurrentSlope", final unit = "A/s") "Current slope";
  type CurrentDensity = Real(final quantity = "CurrentDensity", final unit = "A/m2") "Current density";
  type ElectricCharge = Real(final quantity = "ElectricCharge", final unit = "C") "Electric charge";
  type Charge = ElectricCharge "Charge";
  type ElectricPotential = Real(final quantity = "ElectricPotential", final unit = "V") "Electric potential";
  type Voltage = ElectricPotential "Voltage";
  type PotentialDifference = ElectricPotential "Potential difference";
  type VoltageSlope = Real(final quantity = "VoltageSlope", final unit = "V/s") "Voltage slope";
  type ElectricFieldStrength = Real(final quantity = "ElectricFieldStrength", final unit = "V/m")
    "Electric field strength";
  type InversePotential = Real(final quantity = "InversePotential", final unit = "1/V");
  type Transconductance = Real(final quantity = "Transconductance", final unit = "A/V2");
  type Capacitance = Real(final quantity = "Capacitance", final unit = "F", min = 0) "Capacitance";
  type Permittivity = Real(final quantity = "Permittivity", final unit = "F/m", min = 0) "Permittivity";
  type Inductance = Real(final quantity = "Inductance", final unit = "H") "Inductance";
  type SelfInductance = Inductance(min = 0) "Self inductance";
  type MutualInductance = Inductance "Mutual inductance";
  type Resistance = Real(final quantity = "Resistance", final unit = "Ohm") "Resistance";
  type Impedance = Resistance "Impedance";
  type Reactance = Resistance "Reactance";
  type Resistivity = Real(final quantity = "Resistivity", final unit = "Ohm.m") "Resistivity";
  type Conductance = Real(final quantity = "Conductance", final unit = "S") "Conductance";
  type Admittance = Conductance "Admittance";
  type Conductivity = Real(final quantity = "Conductivity", final unit = "S/m") "Conductivity";
  type MagneticFlux = Real(final quantity = "MagneticFlux", final unit = "Wb") "Magnetic flux";
  type MagneticFluxDensity = Real(final quantity = "MagneticFluxDensity", final unit = "T") "Magnetic flux density";
  type MagneticFieldStrength = Real(final quantity = "MagneticFieldStrength", final unit = "A/m")
    "Magnetic field strength";
  type MagnetomotiveForce = Real(final quantity = "MagnetomotiveForce", final unit = "A") "Magnetomotive force";
  type Permeability = Real(final quantity = "Permeability", final unit = "V.s/(A.m)") "Permeability";
  type RelativePermeability = Real(final quantity = "RelativePermeability", final unit = "1") "Relative permeability";
  type Reluctance = Real(final quantity = "Reluctance", final unit = "H-1") "Reluctance";
  type Permeance = Real(final quantity = "Permeance", final unit = "H") "Permeance";
  type AmountOfSubstance = Real(final quantity = "AmountOfSubstance", final unit = "mol", min = 0)
    "Amount of substance";
  type MolarMass = Real(final quantity = "MolarMass", final unit = "kg/mol", min = 0) "Molar mass";
  type MolarVolume = Real(final quantity = "MolarVolume", final unit = "m3/mol", min = 0) "Molar volume";
  type MolarFlowRate = Real(final quantity = "MolarFlowRate", final unit = "mol/s") "Molar flow rate";
  type MolarEnergy = Real(final quantity = "MolarEnergy", final unit = "J/mol") "Molar energy";
  type MolarHeatCapacity = Real(final quantity = "MolarHeatCapacity", final unit = "J/(mol.K)") "Molar heat capacity";
  type MoleFraction = Real(final quantity = "MoleFraction", final unit = "1", min = 0) "Mole fraction";
  type Concentration = Real(final quantity = "Concentration", final unit = "mol/m3") "Concentration";
  type MassConcentration = Real(final quantity = "MassConcentration", final unit = "kg/m3") "Mass concentration";
  type DiffusionCoefficient = Real(final quantity = "DiffusionCoefficient", final unit = "m2/s")
    "Diffusion coefficient";
  type LuminousIntensity = Real(final quantity = "LuminousIntensity", final unit = "cd") "Luminous intensity";
  type LuminousFlux = Real(final quantity = "LuminousFlux", final unit = "lm") "Luminous flux";
  type Illuminance = Real(final quantity = "Illuminance", final unit = "lx") "Illuminance";
  type Activity = Real(final quantity = "Activity", final unit = "Bq") "Activity";
  type DecayConstant = Real(final quantity = "DecayConstant", final unit = "s-1") "Decay constant";
  type ReynoldsNumber = Real(final quantity = "ReynoldsNumber", final unit = "1") "Reynolds number";
  type NusseltNumber = Real(final quantity = "NusseltNumber", final unit = "1") "Nusselt number";
  type PrandtlNumber = Real(final quantity = "PrandtlNumber", final unit = "1") "Prandtl number";
  type MachNumber = Real(final quantity = "MachNumber", final unit = "1") "Mach number";
  type PerUnit = Real(final quantity = "PerUnit", final unit = "1") "Per unit";
  type DimensionlessRatio = Real(final quantity = "DimensionlessRatio", final unit = "1") "Dimensionless ratio";
end SI;
