// The module that Emscripten writes to dist/engine.js.
export default function instantiate(options: {
  host: object;
  instantiateWasm(
    imports: WebAssembly.Imports,
    receive: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
  ): void;
}): Promise<{
  _orreryRequest(size: number): void;
  _orreryServeC(service: number, size: number, offset: number, count: number): number;
}>;
