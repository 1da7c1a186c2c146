// Where the well-known open libraries are published.

export interface Listing {
  /** The address of a zip, in which `{version}` stands for the version. */
  url: string;
  /** The first is the default. */
  versions: string[];
  /** The other top-level classes of the zip that are installed with it. */
  with?: string[];
}

export type Catalogue = ReadonlyMap<string, Listing>;

function tagged(repository: string, ...versions: string[]): Listing {
  return { url: `https://github.com/${repository}/archive/refs/tags/v{version}.zip`, versions };
}

export const CATALOGUE: Catalogue = new Map(
  Object.entries({
    Modelica: {
      ...tagged("modelica/ModelicaStandardLibrary", "4.1.0", "4.0.0", "3.2.3"),
      with: ["Complex", "ModelicaServices", "ObsoleteModelica3", "ObsoleteModelica4"],
    },
    Buildings: tagged("lbl-srg/modelica-buildings", "13.0.0", "12.1.1", "11.1.1"),
    BusinessSimulation: tagged("bslMS/BusinessSimulation", "2.2.0"),
    HanserModelica: tagged("christiankral/HanserModelica", "2.0.1"),
    IDEAS: tagged("open-ideas/IDEAS", "4.0.0"),
    ModelicaByExample: tagged("mtiller/ModelicaBook", "0.6.0"),
    OpenHydraulics: tagged("cparedis/OpenHydraulics", "2.0.0"),
    OpenIPSL: tagged("OpenIPSL/OpenIPSL", "3.1.0", "3.0.1"),
    PhotoVoltaics: tagged("christiankral/PhotoVoltaics", "2.1.0"),
    PlanarMechanics: tagged("dzimmer/PlanarMechanics", "1.7.0", "1.6.0"),
    PNlib: tagged("AMIT-HSBI/PNlib", "3.0.0"),
    PowerGrids: tagged("PowerGrids/PowerGrids", "1.0.3"),
    PowerSystems: tagged("modelica-3rdparty/PowerSystems", "2.0.0", "1.0.1"),
    ScalableTestSuite: tagged("casella/ScalableTestSuite", "2.2.0"),
    SystemDynamics: tagged("modelica-3rdparty/SystemDynamics", "2.1.2", "2.1.1"),
    ThermofluidStream: tagged("DLR-SR/ThermofluidStream", "1.3.0", "1.2.0"),
    VehicleInterfaces: tagged("modelica/VehicleInterfaces", "2.0.2", "2.0.1"),
  }),
);

export const addressOf = ({ url }: Listing, version: string): string => url.replaceAll("{version}", version);

/** The wanted version, or else the first with the same major number. */
export function fittingVersion(versions: string[], wanted: string): string | undefined {
  const major = (version: string): string => version.replace(/\..*/, "");
  return versions.includes(wanted) ? wanted : versions.find((version) => major(version) === major(wanted));
}
