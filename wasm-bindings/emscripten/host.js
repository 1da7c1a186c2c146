// An Emscripten library: the imports of bindings.cpp. `Module.host` is the Host of api/channel.ts.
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
});
