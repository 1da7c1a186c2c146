// An Emscripten library: the imports of bindings.cpp and c_host.cpp. `Module.host` is the Host of api/channel.ts.
addToLibrary({
  orreryReadFile__deps: ["$UTF8ToString"],
  orreryReadFile: (path) => Module.host.readFile(UTF8ToString(path >>> 0)),
  orreryListFolder__deps: ["$UTF8ToString"],
  orreryListFolder: (path) => Module.host.listFolder(UTF8ToString(path >>> 0)),
  // These calls take 40 kB or more, which outlasts the engine's way to its next check.
  orreryStackHasRoom: () => {
    const descend = (levels) => (levels > 0 ? 1 + descend(levels - 1) : 0);
    try {
      return descend(1000) > 0;
    } catch {
      return false;
    }
  },
  orreryTakeBytes: (destination) => HEAPU8.set(Module.host.takeBytes(), destination >>> 0),
  orreryReply: (json, jsonSize, data, dataSize) =>
    Module.host.reply(
      HEAPU8.subarray(json >>> 0, (json >>> 0) + jsonSize),
      HEAPU8.slice(data >>> 0, (data >>> 0) + dataSize),
    ),
  orreryBuildC: (program, functions, size) =>
    Module.host.c.build(program, HEAPU8.subarray(functions >>> 0, (functions >>> 0) + size)),
  orreryStartC: (sandbox, program, seed) => Module.host.c.start(sandbox, program, seed),
  orrerySaveC: (sandbox, copy) => Module.host.c.save(sandbox, copy),
  orreryRestoreC: (sandbox, copy) => Module.host.c.restore(sandbox, copy),
  orreryReleaseC: (number) => Module.host.c.release(number),
  orreryCallC: (sandbox, position, image, size) => {
    const outcome = Module.host.c.call(sandbox, position, HEAPU8.subarray(image >>> 0, (image >>> 0) + size));
    // The engine's memory may have grown during the call.
    if (outcome === 0) HEAPU8.set(Module.host.c.image, image >>> 0);
    return outcome;
  },
  orreryMessageOfC: () => Module.host.offer(() => Module.host.c.message),
  orreryTextOfC: (sandbox, address) => Module.host.offer(() => Module.host.c.text(sandbox, address >>> 0)),
});
