// What some components need before they can run, and where they are known to differ.

/**
 * @typedef {object} Recipe
 * @property {import("./bench.js").Values} given Values without which the component does nothing, or fails.
 * @property {Record<string, string>} rigs By port, in place of the usual: a class of `Rigs.mo`, then its settings.
 * @property {string} context Further declarations.
 * @property {string} equations Further equations.
 * @property {string[]} kept Parameters for which no value is drawn: it would not suit the rigs, or is known to differ.
 * @property {string[]} exempt Parameters and variables that are not compared. `docs/library.md` tells of each.
 */

const POSITIVE = "RealSource, offset = 1.5, amplitude = 1";
const FRACTION = "RealSource, amplitude = 0.8";
const [HIGH, LOW] = ["Supply, offset = 5", "Supply, offset = -5"];
const RESTING = "Arm, speed = 0";
const ALL = "fill(true, 3)";
const fixed = (/** @type {string[]} */ ...names) => Object.fromEntries(names.map((name) => [`${name}.fixed`, "true"]));
const WORLD = "inner Modelica.Mechanics.MultiBody.World world";

/** @type {[RegExp, Partial<Recipe>][]} Every entry that matches a class applies, and later ones prevail. */
const RECIPES = [
  [
    /\.Multi(Sum|Product|Switch)$|MinMax|Math(Boolean\.(N?[Aa]nd|N?[Oo]r|Xor)|Integer\.(Sum|Product))$/,
    { given: { nu: "3" } },
  ],
  [/Math\.MultiSwitch/, { given: { expr: "{time, 2, -1}" }, kept: ["nu"] }],
  [/MathInteger\.MultiSwitch/, { given: { expr: "{4, 2, -1}" }, kept: ["nu"] }],
  [/MathBoolean\.MultiSwitch/, { given: { expr: "{true, false, true}" }, kept: ["nu"] }],
  [/Multiplex$/, { given: { n: "3" } }],
  [/Extractor/, { given: { nin: "2", allowOutOfRange: "true" } }],
  [/Math\.(Sqrt|Log|Log10|Exponentiation)$/, { rigs: { u: POSITIVE } }],
  [/Math\.(Asin|Acos|Tan)$/, { rigs: { u: FRACTION } }],
  [/Math\.Division/, { rigs: { u2: POSITIVE } }],
  [/Math\.(Mean|RectifiedMean|RootMeanSquare|Harmonic)/, { given: { f: "1.7" } }],
  [/VariableLimiter/, { rigs: { limit1: POSITIVE, limit2: "RealSource, offset = -1" } }],
  [/VariableDelay/, { given: { delayMax: "6" }, rigs: { delayTime: "RealSource, offset = 0.5, amplitude = 0.1" } }],
  [
    /TimeTable|IntegerTable|CombiTable1D/,
    { given: { table: "[0, 1; 0.3, 2; 1.3, -1; 5.4, 3]" }, kept: ["tableOnFile"] },
  ],
  [
    /CombiTable2D/,
    { given: { table: "[0, -1, 0.2, 1; -1, 1, 2, 4; 0.3, 0, 3, 1; 2, 5, 1, 2]" }, kept: ["tableOnFile"] },
  ],
  [/Continuous\.Filter/, { given: { f_cut: "1.5", f_min: "0.6" }, kept: ["filterType"], exempt: ["x"] }],
  [/Continuous\.TransferFunction/, { given: { initType: "Modelica.Blocks.Types.Init.InitialState" } }],
  [/InverseBlock/, { rigs: { u2: "" }, equations: "part.u2 = part.y2 + part.y2^3;" }],
  [/\.TransferFunction/, { given: { b: "{0.5, 1}", a: "{2, 1.2, 0.5}" } }],
  [/LogFrequencySweep/, { given: { wMax: "20" } }],
  [/OnDelay|LogicalDelay/, { given: { delayTime: "0.3" } }],
  [/AssertCondition/, { rigs: { u: "BooleanSource, offset = 2" } }],
  [/TerminateSimulation/, { given: { condition: "time > 1" } }],
  [/Noise$/, { given: { samplePeriod: "0.1" }, context: "inner Modelica.Blocks.Noise.GlobalSeed globalSeed;" }],

  [/Variable(Resistor|Conductor|Capacitor|Inductor)/, { rigs: { R: POSITIVE, G: POSITIVE, C: POSITIVE, L: POSITIVE } }],
  [/Basic\.Transformer/, { given: { M: "0.4" } }],
  [/OpAmp/, { rigs: { VMax: HIGH, VMin: LOW, s_p: HIGH, s_n: LOW } }],
  [/IdealOpAmp$/, { equations: "connect(part.p2, part.n1);" }],
  [/IdealOpAmp3Pin/, { equations: "connect(part.out, part.in_n);" }],
  [/[NP]MOS/, { rigs: { G: "Supply, amplitude = 5", D: "Supply, amplitude = 3, R = 1e3" } }],
  [/NPN|PNP/, { rigs: { B: "Supply, R = 1e4", C: "Supply, amplitude = 3, R = 1e3" } }],
  [/ZDiode/, { rigs: { p: "Supply, amplitude = 8" } }],
  [/Diode2/, { given: { Bv: "4" }, rigs: { p: "Supply, amplitude = 8" } }],
  [/Lines\.TLine$/, { given: { TD: "0.4" } }],

  [/Convection|ConvectiveResistor/, { rigs: { Gc: POSITIVE, Rc: POSITIVE } }],
  [/Brake|Clutch/, { exempt: ["mu"] }],
  [/Components\.Disc/, { rigs: { flange_a: "Flywheel, pinned = true" } }],
  [/Components\.(Mass\w*|Rod)$/, { rigs: { flange_a: "Slider, pinned = true" } }],
  [/QuadraticSpeedDependentTorque/, { given: { tau_nominal: "-1", TorqueDirection: "false" } }],
  [/QuadraticSpeedDependentForce/, { given: { f_nominal: "-1", ForceDirection: "false" } }],
  // A larger coefficient takes the resistance through zero, and rounding decides which way the part then turns.
  [/EddyCurrent/, { given: { alpha20: "0.03" }, kept: ["alpha20"] }],
  [/InitializeFlange/, { given: { use_a_start: "false" } }],
  [/ElastoBacklash|Gearbox/, { given: { c: "200", d: "5" } }],
  [/LossyGear|Gearbox/, { given: { lossTable: "[0, 0.6, 0.45, 0.1, 0.12; 20, 0.65, 0.5, 0.3, 0.35]" } }],
  [/Gearbox/, { kept: ["useHeatPort"] }],
  [/RollingResistance/, { given: { fWeight: "20" } }],
  [/Vehicle/, { rigs: { vWind: "RealSource, offset = 2, amplitude = 0" } }],
  [/Brake|Clutch|(Bearing|Support)Friction/, { kept: ["peak"] }],
  [/ElastoBacklash$/, { kept: ["useHeatPort"], exempt: ["lossPower"] }],

  [/MultiBody\.(?!World)/, { context: `${WORLD};` }],
  [/MultiBody\.(Joints|Parts|Sensors\.(Cut|Power)|Visualizers\.FixedShape2)/, { rigs: { frame_b: "Load" } }],
  [/MultiBody\.World/, { rigs: { frame_b: "" } }],
  [/GearConstraint/, { rigs: { frame_a: "Load" } }],
  [/RollingWheel(Set)?$/, { rigs: { frame_a: "Load", frame1: "Load", frame2: "Load", frameMiddle: "Load" } }],
  [/MultiBody.*RollingWheel/, { context: `${WORLD}(n = {0, 0, -1});` }],
  [/SphericalSpherical/, { given: { computeRodLength: "true" }, rigs: { frame_a: RESTING, frame_b: RESTING } }],
  [/PlanarLoop/, { rigs: { frame_a: "Arm, skew = 0", frame_b: "Arm, skew = 0, pinned = false" }, kept: ["n"] }],
  // Weak gravity keeps a slow wheel upright. A fast one passes the singularity of its angles twice in each turn.
  [/\.RollingWheel$/, { context: `${WORLD}(n = {0, 0, -1}, g = 0.05);` }],
  [/\.RollingWheel$/, { given: { "der_angles.start": "{0.1, 0.2, 0.05}", ...fixed("x", "y") } }],
  [/Joints\.RollingWheel$/, { given: { radius: "0.3", "angles.fixed": ALL, "der_angles.fixed": ALL } }],
  [/Joints\.RollingWheelSet/, { given: fixed("x", "y", "phi", "theta1", "theta2", "der_theta1", "der_theta2") }],
  [/Parts\.Body/, { kept: ["angles_fixed", "w_0_fixed", "z_0_fixed", "enforceStates"] }],
  [/Body(Box|Cylinder)/, { kept: ["r_shape", "lengthDirection"] }],
  [/Joints\.RollingWheel$/, { rigs: { frame_a: "Load, skew = 0" } }],
  [
    /Joints\.(Spherical|FreeMotion)$/,
    { given: { angles_fixed: "true" }, kept: ["angles_fixed", "useQuaternions", "z_rel_a_fixed"] },
  ],
  [/Mounting1D/, { given: { n: "{0.6, 0, 0.8}" }, kept: ["n"] }],
  [/SpringDamperSeries/, { given: { d: "2" } }],
  [/FixedShape$/, { given: { length: "1", width: "0.1", height: "0.1" } }],
  [
    /Advanced\.Surface$/,
    {
      given: { "redeclare function surfaceCharacteristic": "saddle" },
      context: `function saddle
        extends Modelica.Mechanics.MultiBody.Interfaces.partialSurfaceCharacteristic;
      algorithm
        X := {{i for j in 1:nv} for i in 1:nu};
        Y := {{j for j in 1:nv} for i in 1:nu};
        Z := X.*Y;
        C := zeros(size(C, 1), size(C, 2), 3);
      end saddle;`,
    },
  ],
];

/**
 * @param {string} name
 * @returns {Recipe}
 */
export function recipeFor(name) {
  const entries = RECIPES.filter(([pattern]) => pattern.test(name)).map(([, entry]) => entry);
  return {
    given: Object.assign({}, ...entries.map((entry) => entry.given)),
    rigs: Object.assign({}, ...entries.map((entry) => entry.rigs)),
    context: entries.findLast((entry) => entry.context)?.context ?? "",
    equations: entries.map((entry) => entry.equations ?? "").join(""),
    kept: entries.flatMap((entry) => entry.kept ?? []),
    exempt: entries.flatMap((entry) => entry.exempt ?? []),
  };
}
