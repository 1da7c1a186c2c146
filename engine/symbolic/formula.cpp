// The spelling of names, lists and matrices.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <string_view>

#include "symbolic/typeset.h"

namespace orrery::symbolic {
namespace {

constexpr std::array kGreek = {"alpha", "beta",   "gamma", "delta", "epsilon", "zeta",  "eta",   "theta",
                               "kappa", "lambda", "mu",    "nu",    "xi",      "pi",    "rho",   "sigma",
                               "tau",   "phi",    "chi",   "psi",   "omega",   "Gamma", "Delta", "Lambda",
                               "Theta", "Sigma",  "Phi",   "Psi",   "Omega"};
/// The same letters as Julia's names have them, in two bytes each.
constexpr std::string_view kGreekLetters = "αβγδεζηθκλμνξπρστφχψωΓΔΛΘΣΦΨΩ";
static_assert(kGreekLetters.size() == 2 * kGreek.size());

std::string greek(const std::string& name) { return name == "phi" ? "\\varphi" : "\\" + name; }

/// A user's name must stay text, whatever it holds.
std::string latexWord(const std::string& word) {
  if (std::ranges::find(kGreek, word) != kGreek.end()) return greek(word);
  std::string safe;
  for (std::size_t at = 0, length = 0; at < word.size(); at += length) {
    for (length = 1; (word[at + length] & 0xC0) == 0x80;) ++length;
    const std::string letter = word.substr(at, length);
    if (length == 1) {
      const bool plain = std::isalnum(static_cast<unsigned char>(letter[0])) != 0 || letter == "." || letter == ",";
      safe += plain ? letter : "\\_";
    } else if (const std::size_t found = kGreekLetters.find(letter); found != std::string_view::npos) {
      if (letter == word) return greek(kGreek.at(found / 2));
      safe += greek(kGreek.at(found / 2)) + " ";
    } else {
      safe += "\\text{" + letter + "}";
    }
  }
  const bool digits = word.find_first_not_of("0123456789,") == std::string::npos;
  return word.size() == 1 || digits ? safe : "\\mathrm{" + safe + "}";
}

}  // namespace

Formula operator+(const Formula& a, const Formula& b) { return {a.text + b.text, a.latex + b.latex}; }

Formula joined(const std::vector<Formula>& items, const Formula& separator) {
  Formula all;
  for (std::size_t i = 0; i < items.size(); ++i) all = i == 0 ? items[i] : all + separator + items[i];
  return all;
}

Formula matrix(const std::vector<std::vector<Formula>>& rows) {
  std::vector<Formula> lines;
  for (const auto& row : rows) lines.push_back(joined(row, {", ", " & "}));
  return Formula{"[", "\\begin{bmatrix} "} + joined(lines, {"; ", " \\\\[0.6em] "}) + Formula{"]", " \\end{bmatrix}"};
}

Formula symbolNamed(const std::string& name, int dots) {
  std::string stem = name;
  std::string subscript;
  const auto peel = [&](std::size_t from, std::size_t to, std::size_t keep) {
    subscript = latexWord(stem.substr(from, to - from)) + (subscript.empty() ? "" : ",") + subscript;
    stem.resize(keep);
  };
  if (const std::size_t open = stem.rfind('['); stem.ends_with(']') && open != std::string::npos)
    peel(open + 1, stem.size() - 1, open);
  if (const std::size_t bar = stem.find('_'); bar != std::string::npos && bar > 0 && bar + 1 < stem.size())
    peel(bar + 1, stem.size(), bar);
  if (const std::size_t digits = stem.find_last_not_of("0123456789") + 1; digits > 0 && digits < stem.size())
    peel(digits, stem.size(), digits);
  Formula symbol{name, latexWord(stem)};
  for (int i = 0; i < dots; ++i) symbol.text = "der(" + symbol.text + ")";
  for (; dots > 0; dots -= 2) symbol.latex = fmt::format("\\{}{{{}}}", dots > 1 ? "ddot" : "dot", symbol.latex);
  if (!subscript.empty()) symbol.latex += "_{" + subscript + "}";
  return symbol;
}

}  // namespace orrery::symbolic
