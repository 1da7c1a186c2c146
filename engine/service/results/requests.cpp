#include "service/results/requests.h"

#include <nlohmann/json.hpp>

#include "service/csv.h"
#include "service/results/mat.h"

namespace orrery::service {

std::optional<Json> askFiles(const std::string& call, const Json& request, Run& run, Rows rows, std::string& data) {
  if (call == "files") {
    Json files = Json::array();
    for (const externals::WrittenFile& file : run.simulation().files()) {
      data += file.bytes;
      files.push_back({{"path", file.path}, {"size", file.bytes.size()}});
    }
    return files;
  }
  const bool even = request.value("even", false);
  if (call != "mat" && !(call == "csv" && even)) return std::nullopt;
  const std::vector<Quantity> quantities = request.contains("names")
                                               ? run.select(request["names"].get<std::vector<std::string>>())
                                           : call == "mat" ? publicQuantities(run)
                                                           : run.selectAll();
  const Grid grid(run, even);
  if (call == "mat") {
    data = matFile(run, quantities, grid, rows);
  } else {
    if (rows.from == 0) data = run.csv(quantities, {0, 0});
    appendRows(data, grid.times(rows), grid.table(quantities, rows));
  }
  return Json();
}

}  // namespace orrery::service
