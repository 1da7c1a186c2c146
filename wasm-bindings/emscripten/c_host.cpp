// Has JavaScript compile and run a model's C code. api/c-host.ts is the other end.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <string>

#include "externals/c_code.h"
#include "externals/files.h"
#include "host_bytes.h"
#include "service/c_code.h"

extern "C" {
// Defined in host.js. The first two give a `CHost::Outcome`, and the next two offer bytes.
int orreryBuildC(int program, const char* functions, std::size_t size);
int orreryCallC(int sandbox, int function, char* image, std::size_t size);
int orreryMessageOfC();
int orreryTextOfC(int sandbox, std::uint32_t address);
void orreryStartC(int sandbox, int program, int seed);
void orrerySaveC(int sandbox, int copy);
void orreryRestoreC(int sandbox, int copy);
void orreryReleaseC(int number);
}

namespace {

using orrery::externals::CFunction;
using orrery::externals::CHost;
using orrery::externals::Context;

class JavaScriptCHost final : public CHost {
 public:
  JavaScriptCHost() { installed = this; }

  Answer build(int program, const std::vector<const CFunction*>& functions) override {
    const std::string json = orrery::service::describe(functions);
    return answer(orreryBuildC(program, json.data(), json.size()));
  }

  void start(int sandbox, int program, std::int32_t seed) override { orreryStartC(sandbox, program, seed); }
  void save(int sandbox, int copy) override { orrerySaveC(sandbox, copy); }
  void restore(int sandbox, int copy) override { orreryRestoreC(sandbox, copy); }
  void release(int number) override { orreryReleaseC(number); }

  Answer call(int sandbox, int function, std::string& image, Context& context) override {
    caller = &context;
    return answer(orreryCallC(sandbox, function, image.data(), image.size()));
  }

  std::optional<std::string> text(int sandbox, std::uint32_t address) override {
    return takeBytes(orreryTextOfC(sandbox, address));
  }

  Context* caller = nullptr;  ///< Of the call that is under way.

 private:
  static Answer answer(int code) {
    const auto outcome = static_cast<Outcome>(code);
    return {outcome, outcome == Outcome::Done ? "" : takeBytes(orreryMessageOfC()).value_or("")};
  }
};

JavaScriptCHost host;

/// In the order of `Service` in c/types.ts.
enum class Service : std::uint8_t { Print, Size, Read, Write, Resize, Remove };

}  // namespace

/// For the C code that is running. The bytes on offer are a line or a path, and after a zero those to write. Gives the
/// size of the file, or -1. Bytes that were read come as the data of a reply.
extern "C" int orreryServeC(int service, int size, std::size_t offset, std::size_t count) try {
  namespace files = orrery::externals;
  Context& context = *host.caller;
  const std::string given = takeBytes(size).value_or("");
  const std::string name = given.substr(0, given.find('\0'));
  switch (static_cast<Service>(service)) {
    case Service::Print:
      if (context.print) context.print(name);
      return 0;
    case Service::Write: files::writeFile(context, name, offset, given.substr(name.size() + 1)); break;
    case Service::Resize: files::resizeFile(context, name, offset); break;
    case Service::Remove: files::forgetFile(context, name); break;
    default: break;
  }
  const std::optional<std::string>& bytes = files::fileBytes(context, name);
  if (!bytes) return -1;
  if (static_cast<Service>(service) == Service::Read) {
    const std::string part = bytes->substr(std::min(offset, bytes->size()), count);
    orreryReply("", 0, part.data(), part.size());
  }
  return static_cast<int>(bytes->size());
} catch (const std::exception&) {
  // An exception must not unwind the C code, which sees a failed operation instead.
  return -1;
}
