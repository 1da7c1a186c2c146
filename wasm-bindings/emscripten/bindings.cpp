// Connects the engine's request protocol, and its need for files, to JavaScript. api/channel.ts is the other end.
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/file_system.h"
#include "base/stack.h"
#include "host_bytes.h"
#include "service/protocol.h"

extern "C" {
// Defined in host.js. The first two return a size, or -1, and keep the bytes for orreryTakeBytes.
int orreryReadFile(const char* path);
int orreryListFolder(const char* path);
bool orreryStackHasRoom();
}

namespace {

class HostFileSystem final : public orrery::FileSystem {
 public:
  std::optional<std::string> read(const std::string& path) override { return takeBytes(orreryReadFile(path.c_str())); }

  std::vector<std::string> list(const std::string& folder) override {
    const std::string joined = takeBytes(orreryListFolder(folder.c_str())).value_or("");
    std::vector<std::string> names;
    for (std::size_t at = 0; at < joined.size(); at += names.back().size() + 1) names.emplace_back(&joined[at]);
    return names;
  }
};

}  // namespace

extern "C" void orreryRequest(int size) {
  static HostFileSystem files;
  static orrery::service::Protocol protocol(files);
  orrery::StackGuard::setProbe([] { return orreryStackHasRoom(); });
  const orrery::service::Reply reply = protocol.handle(takeBytes(size).value_or(""));
  orreryReply(reply.json.data(), reply.json.size(), reply.data.data(), reply.data.size());
}
