#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/file_system.h"

namespace orrery::service {

struct Reply {
  /// `{"result": ...}`, or `{"diagnostics": [...]}` if the request failed.
  std::string json;
  /// Bulk that has no place in JSON: columns as doubles, poses as floats, the text of a CSV file.
  std::string data;
};

/// The whole engine behind one function, for hosts in other languages. A request is a JSON object whose `call` names
/// a method in wasm-bindings/api/types.ts, with the arguments as further fields. Models, runs and studies go by an
/// `id`. Bulk may follow the JSON, after a zero byte.
class Protocol {
 public:
  explicit Protocol(FileSystem& files);
  ~Protocol();

  Reply handle(std::string_view request);

 private:
  class Session;
  std::unique_ptr<Session> session_;
};

}  // namespace orrery::service
