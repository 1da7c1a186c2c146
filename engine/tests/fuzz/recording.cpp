// An input is a line with the name of a model, and then a recording in JSON or a table of inputs. The models are the
// gallery's live pieces, so this runs from the project's root. It writes its own seeds into the first corpus folder.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "service/live/controls.h"
#include "service/live/grabbing.h"
#include "service/live/input_table.h"
#include "service/live/requests.h"
#include "tests/fuzz/checks.h"
#include "tests/support/disk.h"

namespace orrery::tests {
namespace {

using service::Json;
using service::Model;
using service::Signal;

/// It has the kinds of input that the gallery lacks.
constexpr const char* kCart = R"(model Cart
  type Mode = enumeration(idle, drive);
  parameter Real m = 2, drag[2] = {0.1, 0};
  parameter Integer n = 2;
  input Real force(unit = "N"), wind[n];
  input Boolean horn;
  input Integer gear(start = 1);
  input Mode mode;
  Real x(start = 1, fixed = true), v(start = 0, fixed = true);
  Integer honks(start = 0, fixed = true);
equation
  der(x) = v;
  m*der(v) = (if mode == Mode.drive then gear*force else 0) + sum(wind) - drag[1]*v;
  when horn then honks = pre(honks) + 1; end when;
  annotation(__Orrery(controls = {Control(name = "m")}));
end Cart;)";

/// A recording may rightly ask for a run of any length.
constexpr double kMilliseconds = 30;

struct Gallery {
  Gallery() {
    sources.addPath("examples/live");
    sources.setFile("Cart.mo", kCart);
    for (const std::string& name : sources.userClasses()) {
      Diagnostics diagnostics;
      const service::Request request{.model = name, .steering = flat::Steering::InputsAndGrabbing};
      models.try_emplace(name, service::compileToRun(sources, request, diagnostics));
    }
  }

  Disk disk;
  syntax::Sources sources{disk};
  std::map<std::string, Model> models;
};

Gallery& gallery() {
  static Gallery all;
  return all;
}

std::string tableOf(const std::vector<Signal>& signals) {
  std::string text = "time";
  for (const Signal& signal : signals) text += fmt::format(",\"{}\"", signal.name);
  for (std::size_t row = 0; row < signals.front().time.size(); ++row) {
    text += fmt::format("\n{}", signals.front().time[row]);
    for (const Signal& signal : signals) text += fmt::format(",{}", signal.values[row]);
  }
  return text + "\n";
}

/// Works each control in turn and pulls on a body, in a live run and in one that carries on from it.
void writeSeeds(const std::filesystem::path& folder, const std::string& name, const Model& model) {
  constexpr int kFrames = 45;
  const auto write = [&](const std::string& kind, const std::string& text) {
    std::ofstream(folder / (name + "-" + kind)) << name << '\n' << text;
  };
  const Json controls = service::liveSetupOf(gallery().sources, model).at("controls");
  std::vector<Signal> signals;
  for (const Json& control : controls) signals.push_back({control.at("name"), {}, {}});
  service::Live first(model, {}, nullptr);
  const double step = model.settings().stopTime / 5000;
  const std::vector<int> shapes = service::grabbableShapes(model);
  for (int frame = 0; frame < kFrames; ++frame) {
    first.advance(frame * step, HUGE_VAL);
    if (frame == 10 && !shapes.empty()) service::grab(first, shapes.back(), {0, 0, 0}, 20);
    if (frame % 15 != 0) continue;
    for (std::size_t k = 0; k < signals.size(); ++k) {
      const double start = controls[k].at("start");
      signals[k].time.push_back(first.time());
      const double other = controls[k].at("type") == "Boolean" ? 1 - start : start + 1;
      signals[k].values.push_back(frame == 15 ? other : start);
      first.set({{signals[k].name, signals[k].values.back()}});
    }
  }
  service::Live second(model, {}, &first);
  second.advance(2 * kFrames * step, HUGE_VAL);
  write("recording", toJson(first.recording()).dump(0));
  write("carried", toJson(second.recording()).dump(0));
  write("table", tableOf(signals));
}

void checkRecording(const Json& json) {
  const Json once = toJson(service::recordingIn(json));
  demand(toJson(service::recordingIn(Json::parse(once.dump()))) == once, "a recording reads back the same");
}

/// Between the rows of the table, a signal is either held or linear.
void checkFollows(service::Run& run, const Signal& signal) {
  const std::span<const double> times = run.times();
  const std::vector<double> values = run.values({&signal.name, 1}).front();
  for (std::size_t row = 0; row < times.size(); ++row) {
    const std::size_t passed = std::ranges::upper_bound(signal.time, times[row]) - signal.time.begin();
    const std::size_t before = std::max<std::size_t>(passed, 1) - 1;
    const std::size_t after = std::min(passed, signal.time.size() - 1);
    const double since = times[row] - signal.time[before];
    const double until = signal.time[after] - times[row];
    if (std::min(std::abs(since), std::abs(until)) <= 1e-9 * (1 + std::abs(times[row]))) continue;
    const double held = signal.values[before];
    const double linear = after > before ? std::lerp(held, signal.values[after], since / (since + until)) : held;
    const double slack = (1e-9 * std::abs(held)) + (1e-9 * std::abs(signal.values[after])) + 1e-300;
    demand(values[row] == held || std::abs(values[row] - linear) <= slack, "an input follows its table",
           fmt::format("{} is {} at time {}, not {} or {}", signal.name, values[row], times[row], held, linear));
  }
}

void checkTable(service::Run& run, const std::string& text) {
  const auto read = [&](const std::string& table) {
    return service::readSignals("fuzz.csv", table, run.model(), service::Gaps::Refused);
  };
  const std::vector<Signal> signals = read(text);
  if (signals.empty()) return;
  for (const Signal& signal : signals) checkFollows(run, signal);
  const std::string written = tableOf(signals);
  demand(tableOf(read(written)) == written, "a table reads back the same", written);
}

void checkReplay(const Model& model, const std::string& text) {
  const bool isRecording = text.starts_with('{');
  Json request = {{"settings", Json::object()}};
  service::Choices choices;
  if (isRecording) {
    checkRecording(request["settings"]["recording"] = Json::parse(text));
  } else {
    request["input"] = {{"path", "fuzz.csv"}, {"text", text}};
    choices.stopTime = model.settings().stopTime / 100;
  }
  // Few rows, since the time goes into them.
  choices.interval = model.settings().stopTime / 1000;
  const service::RunOptions options{.script = service::scriptIn(request, model, choices)};
  service::Run run(model, choices, options);
  // A limited call also ends with the first pass.
  if (run.simulation().advance(kMilliseconds) == runtime::Status::Running && run.simulation().confirming())
    run.simulation().advance(kMilliseconds);
  checkDiagnostics(run.takeDiagnostics());
  const std::span<const double> times = run.times();
  const auto isInRun = [&](double time) { return time >= choices.startTime.value_or(0) && time <= *choices.stopTime; };
  demand(std::ranges::is_sorted(times) && std::ranges::all_of(times, isInRun), "the rows are in order, within the run");
  if (!isRecording) checkTable(run, text);
}

}  // namespace
}  // namespace orrery::tests

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  using namespace orrery::tests;
  for (const auto& [name, model] : gallery().models) {
    if (*count > 1 && std::filesystem::is_directory((*arguments)[1])) writeSeeds((*arguments)[1], name, model);
  }
  return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace orrery::tests;
  const std::string text(data, size);
  const std::size_t end = text.find('\n');
  const auto named = gallery().models.find(text.substr(0, end));
  if (named == gallery().models.end()) return -1;
  try {
    checkReplay(named->second, text.substr(end + 1));
  } catch (const orrery::Error& error) {
    checkDiagnostics({&error.diagnostic, 1});
  } catch (const Json::exception&) {
    return 0;  // The protocol makes a usage error of it.
  }
  return 0;
}
