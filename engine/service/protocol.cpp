#include "service/protocol.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "flat/simulatable.h"
#include "service/bytes.h"
#include "service/c_code.h"
#include "service/curves/requests.h"
#include "service/derivations.h"
#include "service/diagram/requests.h"
#include "service/editor_requests.h"
#include "service/explain/explanation.h"
#include "service/explain/jumps.h"
#include "service/explain/modes.h"
#include "service/json.h"
#include "service/linear/analysis.h"
#include "service/live/controls.h"
#include "service/live/requests.h"
#include "service/results/requests.h"
#include "service/study/study.h"
#include "service/switches.h"
#include "syntax/package_store.h"

namespace orrery::service {
namespace {

std::vector<flat::Override> parametersIn(const Json& request) {
  std::vector<flat::Override> parameters;
  if (!request.contains("parameters")) return parameters;
  for (const auto& entry : request["parameters"].items()) {
    parameters.push_back({entry.key(), entry.value().get<std::string>()});
  }
  return parameters;
}

Request compilationIn(const Json& request, Stage lastStage) {
  const auto executor = request.value("interpret", false) ? Executor::Interpreter : Executor::Default;
  return {request.value("model", ""), parametersIn(request), lastStage, executor, request.value("strict", false)};
}

Choices choicesIn(const Json& request) {
  const Json& given = request.at("settings");
  return {numberIn(given, "startTime"), numberIn(given, "stopTime"), numberIn(given, "interval"),
          numberIn(given, "tolerance"), given.value("solver", "")};
}

/// A live run has forgotten the rows before `first`.
Rows rowsIn(const Json& request, std::size_t first) {
  const auto row = [&](double value) {
    return static_cast<std::size_t>(std::clamp(value - static_cast<double>(first), 0.0, 1e9));
  };
  return {row(numberIn(request, "from").value_or(0)), row(numberIn(request, "to").value_or(HUGE_VAL))};
}

std::vector<std::string> namesIn(const Json& request) { return request.at("names").get<std::vector<std::string>>(); }

template <class Item>
Item& itemFor(std::map<int, Item>& items, const Json& request) {
  const auto found = items.find(request.at("id").get<int>());
  if (found == items.end()) failUsage("this model, run or study has been disposed of");
  return found->second;
}

}  // namespace

class Protocol::Session {
 public:
  explicit Session(FileSystem& files) : sources_(files) {}

  Json answer(const Json& request, std::string_view bulk, std::string& data) {
    const std::string call = textIn(request, "call");
    if (call == "resource") return readResource(request, data);
    if (!request.contains("id")) return askEngine(call, request);
    const int id = request["id"].get<int>();
    if (call == "dispose") {
      models_.erase(id);
      runs_.erase(id);
      lives_.erase(id);
      studies_.erase(id);
      return nullptr;
    }
    if (studies_.contains(id)) return studies_.at(id)->ask(call, request, bulk, data);
    if (models_.contains(id)) return askModel(call, request, itemFor(models_, request));
    if (!lives_.contains(id)) return askRun(call, request, itemFor(runs_, request), 0, data);
    Live& live = lives_.at(id);
    std::optional<Json> own = askLive(call, request, live);
    return own ? std::move(*own) : askRun(call, request, live.run(), live.firstRow(), data);
  }

 private:
  Json askEngine(const std::string& call, const Json& request) {
    if (call == "animate") return animator_.answer(sources_, request);
    animator_.forget();
    if (call == "editor") return editor::answer(sources_, request);
    if (call == "libraries") return libraries();
    if (call == "cCode") return describeCCode(sources_, namesIn(request));
    if (call == "models") return flat::simulatableClasses(sources_);
    if (call == "check") return check(request);
    if (call == "compile") return compileModel(request);
    if (call == "linearize") return linearize(request);
    if (call == "study") return startStudy(request);
    if (call == "documentation") return toJson(documentationOf(sources_, textIn(request, "className")));
    if (call == "derivations" || call == "judge") {
      Diagnostics diagnostics;
      const auto compilation = compileOrRefuse(sources_, compilationIn(request, Stage::Flat), diagnostics);
      return call == "judge" ? judgeAttempt(sources_, *compilation, request.at("attempt"))
                             : toJson(derivationsOf(sources_, *compilation));
    }
    if (call == "dump") {
      Diagnostics diagnostics;
      return dump(
          *compileOrRefuse(sources_, compilationIn(request, stageNamed(textIn(request, "stage"))), diagnostics));
    }
    if (call == "explain") return explainModel(request);
    if (call == "setFiles") {
      setFiles(request.at("files"));
    } else if (call == "addPath") {
      holdsFilesAsGiven_ = false;
      sources_.addPath(textIn(request, "path"));
      studyCompiler_.filesChanged();
    } else if (call == "addLibrary") {
      sources_.addLibrary(textIn(request, "path"));
      studyCompiler_.filesChanged();
    } else {
      failUsage(fmt::format("the engine has no call \"{}\"", call));
    }
    return nullptr;
  }

  Json askModel(const std::string& call, const Json& request, Model& model) {
    if (call == "variables") return variablesToJson(model);
    if (call == "switches") return switchesOf(model);
    if (call == "tune") return model.tune(parametersIn(request));
    if (call == "liveSetup") return liveSetupOf(sources_, model);
    if (call == "live") return startLive(request, model);
    if (call != "start") failUsage(fmt::format("a model has no call \"{}\"", call));
    Choices choices = choicesIn(request);
    RunOptions options{.quick = request.value("quick", false), .script = scriptIn(request, model, choices)};
    if (request.contains("outputs")) options.outputs = request["outputs"].get<std::vector<std::string>>();
    if (!options.outputs) options.coverage = Coverage::All;
    if (request.value("publicOutputs", false)) options.coverage = Coverage::Public;
    options.onlyOutputs = !options.coverage && request.value("onlyOutputs", false);
    Run& run = runs_.try_emplace(++lastId_, model, choices, options).first->second;
    return {{"id", lastId_}, {"settings", toJson(run.simulation().settings())}};
  }

  Json startLive(const Json& request, const Model& model) {
    Live* from = request.contains("from") ? &itemFor(lives_, request["from"]) : nullptr;
    const Live& live = lives_.try_emplace(++lastId_, model, choicesIn(request), from).first->second;
    return {{"id", lastId_}, {"settings", toJson(live.run().simulation().settings())}};
  }

  Json startStudy(const Json& request) {
    const Json& question = request.at("question");
    study::Setup setup{compilationIn(request, Stage::Program), choicesIn(question)};
    studies_[lastId_ + 1] = study::makeStudy(textIn(request, "kind"), studyCompiler_, std::move(setup), question);
    return {{"id", ++lastId_}, {"diagnostics", toJson(studyCompiler_.diagnostics().all())}};
  }

  static Json askRun(const std::string& call, const Json& request, Run& run, std::size_t firstRow, std::string& data) {
    if (call == "advance") return advance(run, request);
    if (call == "scene") return toJson(sceneOf(run.model()));
    if (call == "modes") return modesToJson(run);
    if (call == "explainMode") return toJson(explainMode(run, request.at("positions").get<std::vector<bool>>()));
    if (call == "steps") return stepsToJson(run);
    if (call == "statistics") return statisticsToJson(run);
    if (std::optional<Json> answer = askCurves(call, request, run, data)) return std::move(*answer);
    const Rows rows = rowsIn(request, firstRow);
    if (std::optional<Json> answer = askFiles(call, request, run, rows, data)) return std::move(*answer);
    if (call == "events") return eventsToJson(run, rows);
    if (call == "explainJumps") return explainJumps(run, rows);
    if (call == "impulses") return impulses(run, request, data);
    if (call == "values") {
      Json lengths = Json::array();
      for (const auto& column : run.values(namesIn(request), rows)) {
        appendBytes(data, column);
        lengths.push_back(column.size());
      }
      return lengths;
    }
    if (call == "csv") {
      data = run.csv(request.contains("names") ? run.select(namesIn(request)) : run.selectAll(), rows);
    } else if (call == "poses") {
      appendBytes(data, poses(run, sceneOf(run.model()), rows));
    } else {
      failUsage(fmt::format("a run has no call \"{}\"", call));
    }
    return nullptr;
  }

  static Json impulses(Run& run, const Json& request, std::string& data) {
    Json trains = Json::array();
    for (const ImpulseTrain& train : impulsesOf(run, namesIn(request))) {
      appendBytes(data, train.times);
      appendBytes(data, train.strengths);
      trains.push_back({{"unit", train.unit}, {"count", train.times.size()}});
    }
    return trains;
  }

  static Json advance(Run& run, const Json& request) {
    const double budget = request.contains("milliseconds") && !request["milliseconds"].is_null()
                              ? request["milliseconds"].get<double>()
                              : std::numeric_limits<double>::infinity();
    return progressToJson(run, run.simulation().advance(budget));
  }

  struct GivenFile {
    std::string path;
    std::shared_ptr<const std::string> text;
  };

  /// A file that is marked `same` has the text of the one that was in its place.
  void setFiles(const Json& files) {
    std::vector<GivenFile> given;
    HashMap<std::string, bool> paths;
    for (const Json& file : files) {
      const bool same = file.contains("same") && given.size() < files_.size();
      given.push_back({textIn(file, "path"),
                       same ? files_[given.size()].text : std::make_shared<const std::string>(textIn(file, "text"))});
      paths.set(given.back().path, true);
    }
    // Of two texts for one path, the last counts.
    const bool distinct = paths.size() == given.size();
    const bool comparable = std::exchange(holdsFilesAsGiven_, distinct) && distinct;
    // The order of the files is that of their classes, so all are added anew from the first that has moved.
    std::size_t kept = 0;
    while (comparable && kept < std::min(given.size(), files_.size()) && given[kept].path == files_[kept].path) ++kept;
    bool changed = kept < files_.size();
    for (std::size_t i = kept; i < files_.size(); ++i) sources_.removeFile(files_[i].path);
    for (std::size_t i = 0; i < given.size(); ++i) {
      if (i < kept && given[i].text == files_[i].text) continue;
      sources_.setFile(given[i].path, *given[i].text);
      changed = true;
    }
    if (changed) studyCompiler_.filesChanged();
    files_ = std::move(given);
  }

  bool readResource(const Json& request, std::string& data) {
    std::optional<std::string> bytes = sources_.readResource(textIn(request, "name"), request.value("model", ""));
    if (bytes) data = std::move(*bytes);
    return bytes.has_value();
  }

  Json libraries() {
    Json names = Json::array();
    for (const Name name : sources_.topLevelNames()) {
      const syntax::Element* element = sources_.topLevel(name, {});
      if (element == nullptr || !element->range || !element->range.file->inLibrary()) continue;
      if (!element->range.file->path().starts_with(syntax::kBuiltInFolder)) names.push_back(name.str());
    }
    return names;
  }

  Json check(const Json& request) {
    Diagnostics diagnostics;
    compile(sources_, compilationIn(request, Stage::Program), diagnostics);
    return toJson(diagnostics.all());
  }

  Json linearize(const Json& request) {
    Diagnostics diagnostics;
    const auto analysis =
        linear::analyse(sources_, compilationIn(request, Stage::Program), linear::questionIn(request), diagnostics);
    if (!analysis) throw Refusal{diagnostics};
    return linear::toJson(*analysis);
  }

  Json explainModel(const Json& request) {
    Diagnostics diagnostics;
    const auto compilation = compileOrRefuse(sources_, compilationIn(request, Stage::Sorted), diagnostics);
    const Explanation explanation = explain(*compilation);
    if (!request.contains("format")) return toJson(explanation);
    const std::vector<flat::Derivation> derivations = derivationsOf(sources_, *compilation);
    if (textIn(request, "format") == "latex") return toLatex(derivations) + toLatex(explanation);
    return toText(derivations) + toText(explanation);
  }

  Json compileModel(const Json& request) {
    Diagnostics diagnostics;
    Request wanted = compilationIn(request, Stage::Program);
    if (request.value("live", false))
      wanted.steering = request.value("grabbing", true) ? flat::Steering::InputsAndGrabbing : flat::Steering::Inputs;
    const Model& model = models_.try_emplace(++lastId_, compileToRun(sources_, wanted, diagnostics)).first->second;
    return {{"id", lastId_},
            {"name", model.flat().name},
            {"settings", toJson(model.settings())},
            {"diagnostics", toJson(diagnostics.all())}};
  }

  syntax::Sources sources_;
  diagram::Animator animator_;
  std::vector<GivenFile> files_;
  bool holdsFilesAsGiven_ = true;  ///< No other text has taken the place of one in `files_`.
  std::map<int, Model> models_;
  std::map<int, Run> runs_;
  std::map<int, Live> lives_;
  study::Compiler studyCompiler_{sources_};
  std::map<int, std::unique_ptr<study::Study>> studies_;
  int lastId_ = 0;
};

Protocol::Protocol(FileSystem& files) : session_(std::make_unique<Session>(files)) {}
Protocol::~Protocol() = default;

Reply Protocol::handle(std::string_view request) {
  Reply reply;
  Json json;
  Diagnostics diagnostics;
  try {
    const std::string_view text = request.substr(0, request.find('\0'));
    const std::string_view bulk = request.substr(std::min(text.size() + 1, request.size()));
    json["result"] = session_->answer(Json::parse(text), bulk, reply.data);
  } catch (const Refusal& refusal) {
    diagnostics = refusal.diagnostics;
  } catch (const Json::exception& error) {
    diagnostics.add(
        {.code = "usage", .message = fmt::format("a bad argument: {}", error.what()), .failure = Failure::Usage});
  } catch (...) {
    diagnostics.add(currentFailure());
  }
  if (diagnostics.hasErrors()) json["diagnostics"] = toJson(diagnostics.all());
  // A message may quote a line that is not UTF-8.
  reply.json = json.dump(-1, ' ', false, Json::error_handler_t::replace);
  return reply;
}

}  // namespace orrery::service
