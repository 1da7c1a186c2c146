#include "service/live/input_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>

#include "externals/matrix_files.h"
#include "flat/live/inlets.h"
#include "service/live/settables.h"

namespace orrery::service {
namespace {

bool namesTime(std::string heading) {
  constexpr std::array kHeadings = {"time", "time[s]", "time(s)", "time/s", "t", "t[s]", "t(s)", "t/s"};
  std::erase(heading, ' ');
  for (char& letter : heading) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return std::ranges::count(kHeadings, heading) > 0;
}

class InputTable {
 public:
  InputTable(const std::string& path, std::string_view text, const Model& model) : model_(model), settables_(model) {
    const std::vector<std::vector<std::string>> lines = externals::readCsvHeadings(path, text);
    if (lines.size() != 1)
      externals::rejectFile(path, "it needs one line of headings: time, and the names of inputs or parameters");
    headings_ = lines.front();
    // An input may be called t.
    auto time = std::ranges::find(headings_, "time");
    if (time == headings_.end()) time = std::ranges::find_if(headings_, namesTime);
    if (time == headings_.end()) externals::rejectFile(path, "it needs a column called time, in seconds");
    timeColumn_ = static_cast<int>(time - headings_.begin());
    std::vector<int> booleans;
    for (int column = 0; column < std::ssize(headings_); ++column) {
      if (column == timeColumn_) continue;
      dropUnit(path, headings_[column]);
      const flat::Variable* variable = scalarNamed(headings_[column]);
      if (variable != nullptr && variable->type.scalar == ir::Scalar::Boolean) booleans.push_back(column);
    }
    matrix_ = externals::readCsvMatrix(path, text, {.ofTable = false, .booleans = booleans});
    if (matrix_.dims[1] != std::ssize(headings_))
      externals::rejectFile(path, fmt::format("the column '{}' has no number in the first row", headings_.back()));
    for (const std::string& heading : headings_) {
      if (std::ranges::count(headings_, heading) > 1)
        externals::rejectFile(path, fmt::format("two columns are called '{}'", heading));
    }
    for (int row = 1; row < rows(); ++row) {
      if (timeOf(row) < timeOf(row - 1))
        externals::rejectFile(path, fmt::format("the time goes back from {} to {}", timeOf(row - 1), timeOf(row)));
    }
  }

  runtime::Script script(double startTime) {
    runtime::Script result;
    result.changesLead = true;
    // The first row also holds before its time.
    result.initial = changeAt(0, 0).values;
    for (int row = 0; row < rows(); ++row) {
      const int next = std::min(row + 1, rows() - 1);
      if (next > row && timeOf(next) == timeOf(row)) continue;
      runtime::Change change = changeAt(row, next);
      if (change.time <= startTime) {
        std::ranges::copy(change.values, std::back_inserter(result.initial));
      } else if (!change.values.empty()) {
        result.changes.push_back(std::move(change));
      }
    }
    const Executable& executable = *model_.compilation().executable;
    if (!runtime::meetsAssumptions(executable.model(), result.initial, model_.compilation().environment))
      failUsage("the parameters start at values that give the equations another structure; set those values as well");
    return result;
  }

 private:
  int rows() const { return matrix_.dims[0]; }
  double cell(int row, int column) const { return matrix_.numbers[(row * headings_.size()) + column]; }
  double timeOf(int row) const { return cell(row, timeColumn_); }

  const flat::Variable* scalarNamed(const std::string& name) const {
    const auto found = model_.names().find(name);
    return found && found->size() == 1 ? &model_.flat().variables[found->front().variable] : nullptr;
  }

  /// From `force [N]` or `force (N)`. Values are not converted, so it must be the variable's own.
  void dropUnit(const std::string& path, std::string& heading) const {
    if (scalarNamed(heading) != nullptr || !(heading.ends_with(']') || heading.ends_with(')'))) return;
    // The first bracket that follows a whole name, since a unit may have brackets too.
    for (std::size_t open = heading.find_first_of("[(", 1); open != std::string::npos;
         open = heading.find_first_of("[(", open + 1)) {
      const std::string name = heading.substr(0, heading.find_last_not_of(' ', open - 1) + 1);
      const flat::Variable* variable = scalarNamed(name);
      if (variable == nullptr) continue;
      std::string unit = heading.substr(open + 1, heading.size() - open - 2);
      std::erase(unit, ' ');
      const auto isNone = [](const std::string& text) { return text.empty() || text == "1" || text == "-"; };
      if (unit != variable->unit && !(isNone(unit) && isNone(variable->unit))) {
        externals::rejectFile(path, fmt::format("the column '{}' is in {}, but the model gives it {}", name, unit,
                                                variable->unit.empty() ? "no unit" : "the unit " + variable->unit));
      }
      heading = name;
      return;
    }
  }

  /// Only what differs from the change before.
  runtime::Change changeAt(int row, int next) {
    runtime::Change change{timeOf(row)};
    const auto set = [&](const std::string& name, double value) {
      const auto [last, isNew] = present_.try_emplace(name, value);
      if (isNew || std::exchange(last->second, value) != value) settables_.require(change, name, value);
    };
    for (int column = 0; column < std::ssize(headings_); ++column) {
      if (column == timeColumn_) continue;
      set(headings_[column], cell(row, column));
      const flat::Inlet* input = settables_.inlet(headings_[column]);
      if (input == nullptr || settables_.inlet(flat::slopeInlet(input->name)) == nullptr) continue;
      const double slope = next > row ? (cell(next, column) - cell(row, column)) / (timeOf(next) - change.time) : 0;
      set(flat::slopeInlet(input->name), slope);
      if (slope != 0) set(flat::sinceInlet(input->name), change.time);
    }
    return change;
  }

  const Model& model_;
  Settables settables_;
  std::vector<std::string> headings_;
  int timeColumn_ = 0;
  ir::Value matrix_;
  std::map<std::string, double> present_;
};

}  // namespace

runtime::Script readInputTable(const std::string& path, std::string_view text, const Model& model, double startTime) {
  try {
    return InputTable(path, text, model).script(startTime);
  } catch (Error& error) {
    Diagnostic& fault = error.diagnostic;
    if (fault.failure == Failure::Usage) fault.message = fmt::format("{}: {}", path, fault.message);
    if (fault.failure == Failure::Run) fault.failure = Failure::Usage;
    throw;
  }
}

}  // namespace orrery::service
