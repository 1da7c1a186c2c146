#include "service/results/mat.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <unordered_map>

#include "service/bytes.h"

namespace orrery::service {
namespace {

/// The first number of a matrix's header, for little-endian bytes.
enum class MatType : std::int32_t { Doubles = 0, Integers = 20, Text = 51 };

template <class Number>
void appendRaw(std::string& bytes, const Number* numbers, std::size_t count) {
  appendBytes(bytes, std::span(numbers, count));
}

/// Its elements follow, column by column.
void beginMatrix(std::string& bytes, std::string_view name, MatType type, std::size_t rows, std::size_t columns) {
  const std::array<std::int32_t, 5> header = {static_cast<std::int32_t>(type), static_cast<std::int32_t>(rows),
                                              static_cast<std::int32_t>(columns), 0,
                                              static_cast<std::int32_t>(name.size() + 1)};
  appendRaw(bytes, header.data(), header.size());
  bytes.append(name) += '\0';
}

void appendTexts(std::string& bytes, std::string_view name, const std::vector<std::string>& texts) {
  std::size_t length = 0;
  for (const std::string& text : texts) length = std::max(length, text.size() + 1);
  beginMatrix(bytes, name, MatType::Text, length, texts.size());
  for (const std::string& text : texts) bytes.append(text).append(length - text.size(), '\0');
}

void appendFormat(std::string& bytes) {
  constexpr std::array<std::string_view, 4> kLines = {"Atrajectory", "1.1", "", "binTrans"};
  beginMatrix(bytes, "Aclass", MatType::Text, kLines.size(), kLines[0].size());
  for (std::size_t column = 0; column < kLines[0].size(); ++column) {
    for (const std::string_view line : kLines) bytes += column < line.size() ? line[column] : '\0';
  }
}

std::string descriptionOf(const flat::Variable& variable, int derivative) {
  std::string text(variable.description);
  std::string unit = variable.unit.str();
  for (int order = 0; order < derivative; ++order) {
    if (!text.empty()) text = fmt::format("der({})", text);
    // A unit may have only one stroke outside brackets.
    if (!unit.empty()) unit = unit.find('/') == std::string::npos ? unit + "/s" : fmt::format("({})/s", unit);
  }
  return unit.empty() ? text : fmt::format("{}{}[{}]", text, text.empty() ? "" : " ", unit);
}

/// Where each variable is stored. The time comes first in all.
struct MatLayout {
  std::vector<Quantity> constant;
  std::vector<Quantity> varying;
  /// For each variable: its matrix, its row, 0 for linear interpolation, and -1 if it is undefined outside the times.
  std::vector<std::int32_t> dataInfo = {0, 1, 0, -1};
};

MatLayout layOut(Run& run, std::span<const Quantity> quantities) {
  MatLayout layout;
  std::unordered_map<int, std::pair<std::int32_t, double>> rowsBySlot;  // With the factor that is stored there.
  for (const Quantity quantity : quantities) {
    const vm::Reading reading = *run.model().compilation().executable->reading(quantity);
    if (!run.simulation().changes(reading)) {
      layout.constant.push_back(quantity);
      layout.dataInfo.insert(layout.dataInfo.end(), {1, static_cast<std::int32_t>(layout.constant.size() + 1), 0, 0});
      continue;
    }
    const auto [found, isNew] =
        rowsBySlot.try_emplace(reading.slot, static_cast<std::int32_t>(layout.varying.size() + 2), reading.factor);
    if (isNew) layout.varying.push_back(quantity);
    const auto [row, factor] = found->second;
    layout.dataInfo.insert(layout.dataInfo.end(), {2, factor == reading.factor ? row : -row, 0, -1});
  }
  return layout;
}

void appendHeading(std::string& bytes, Run& run, std::span<const Quantity> quantities, const MatLayout& layout,
                   const Grid& grid) {
  std::vector<std::string> names = {"time"};
  std::vector<std::string> descriptions = {"Time [s]"};
  for (const Quantity quantity : quantities) {
    names.push_back(run.model().names().spell(quantity));
    descriptions.push_back(descriptionOf(run.model().flat().variables[quantity.variable], quantity.derivative));
  }
  appendFormat(bytes);
  appendTexts(bytes, "name", names);
  appendTexts(bytes, "description", descriptions);
  beginMatrix(bytes, "dataInfo", MatType::Integers, 4, names.size());
  appendRaw(bytes, layout.dataInfo.data(), layout.dataInfo.size());
  beginMatrix(bytes, "data_1", MatType::Doubles, layout.constant.size() + 1, 2);
  const std::vector<double> constants = run.table(layout.constant, {0, 1});
  for (const std::size_t row : {std::size_t{0}, grid.size() - 1}) {
    appendRaw(bytes, grid.times({row, row + 1}).data(), 1);
    appendRaw(bytes, constants.data(), constants.size());
  }
  beginMatrix(bytes, "data_2", MatType::Doubles, layout.varying.size() + 1, grid.size());
}

}  // namespace

std::vector<Quantity> publicQuantities(const Run& run) {
  const Executable& executable = *run.model().compilation().executable;
  std::vector<Quantity> quantities;
  for (int index = -1; const flat::Variable& variable : run.model().flat().variables) {
    ++index;
    if (variable.isProtected || variable.isHidden) continue;
    const std::int64_t count = ir::elementCount(variable.type.dims);
    for (int element = 0; element < count; ++element) {
      if (!executable.has({index, element})) continue;
      quantities.push_back({index, element});
      const Quantity derivative{index, element, 1};
      if (executable.isState({index, element}) && executable.has(derivative) && run.coversDerivative(derivative))
        quantities.push_back(derivative);
    }
  }
  return quantities;
}

std::string matFile(Run& run, std::span<const Quantity> quantities, const Grid& grid, Rows rows) {
  if (grid.size() == 0) failUsage("the run has no rows to write");
  const MatLayout layout = layOut(run, quantities);
  std::string bytes;
  if (rows.from == 0) appendHeading(bytes, run, quantities, layout, grid);
  const std::vector<double> times = grid.times(rows);
  const std::vector<double> table = grid.table(layout.varying, rows);
  const std::size_t width = layout.varying.size();
  bytes.reserve(bytes.size() + (times.size() + table.size()) * sizeof(double));
  for (std::size_t row = 0; row < times.size(); ++row) {
    appendRaw(bytes, &times[row], 1);
    appendRaw(bytes, table.data() + row * width, width);
  }
  return bytes;
}

}  // namespace orrery::service
