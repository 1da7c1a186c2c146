// The rules that depend on a declaration's modifiers: convertModifiers and convertClassIf.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "syntax/conversion/changes.h"
#include "syntax/lexer.h"
#include "syntax/text_lists.h"

namespace orrery::syntax::conversion {
namespace {

/// One entry of the modification, as the steps so far have left it.
struct Entry {
  Setting setting;                     ///< `rest` is known only of one that a rule made.
  std::string value;                   ///< Empty if it has none.
  const Argument* argument = nullptr;  ///< Null for one that a rule made.
  bool each = false;
  bool final = false;
};

bool connects(const std::vector<Clause>& clauses, Name component, const std::string& port) {
  const auto isPort = [&](const Expr* end) {
    return end != nullptr && isWithin(dotted(end->reference) + ".", component.str() + "." + port);
  };
  return std::ranges::any_of(clauses, [&](const Clause& clause) {
    if (clause.kind == Clause::Kind::Connect) return isPort(clause.left) || isPort(clause.right);
    return std::ranges::any_of(clause.branches, [&](const Branch& b) { return connects(b.body, component, port); });
  });
}

/// The text with each `%name%` replaced by its value.
std::string filledIn(std::string text, const std::vector<Setting>& values) {
  for (std::size_t at = text.find('%'); at != std::string::npos; at = text.find('%', at + 1)) {
    const std::size_t length = text.find('%', at + 1) - at + 1;
    const auto found = std::ranges::find(values, text.substr(at + 1, length - 2), &Setting::name);
    if (found == values.end()) continue;
    const std::string& value = found->rest;
    const bool standsAlone = text.find_first_not_of("= ") == at && at + length == text.size();
    const std::string operand = standsAlone || scanCode(value, 0).end == value.size() ? value : "(" + value + ")";
    text.replace(at, length, operand);
    at += operand.size() - 1;
  }
  return text;
}

class Rewriter {
 public:
  Rewriter(OldNames& names, const Modified& modified, Changes& changes, std::size_t since)
      : names_(names), modified_(modified), changes_(changes), since_(since) {}

  void apply(Node& type) {
    const Upgrade& upgrade = *type.upgrade;
    type_ = &type;
    std::string name = type.name;
    bool isChosen = false;
    for (const Rules* step : upgrade.steps) {
      const std::string choice = choose(*step, name);
      const std::size_t made = made_.size();
      for (const ModifierRule& rule : rulesFor(step, name)) apply(rule);
      for (const ModifierRule& rule : rulesFor(step == upgrade.steps.front() ? upgrade.supplement : nullptr, name)) {
        if (rule.before.empty()) apply(rule);
      }
      const std::string owner = step->converted(name);
      if (step != upgrade.steps.back()) read();
      for (std::size_t i = 0; i < entries_.size() + made; ++i) {
        std::string& element = (i < made ? made_[i] : entries_[i - made]).setting.name;
        const std::string renamed = step->converted(name + "." + element);
        if (isWithin(renamed, owner)) element = renamed.substr(owner.size() + 1);
      }
      name = choice.empty() ? owner : choice;
      isChosen = isChosen || !choice.empty();
    }
    if (isChosen) changes_.replace(modified_.typeName, "." + name, since_);
  }

  void write() {
    std::string added;
    for (const Entry& entry : made_) {
      // What the text itself sets takes precedence.
      if (std::ranges::any_of(entries_, [&](const Entry& own) { return own.setting.name == entry.setting.name; }))
        continue;
      addListed(added, std::string(entry.each ? "each " : "") + (entry.final ? "final " : "") + entry.setting.text());
    }
    if (added.empty() && removed_.empty()) return;
    changes_.explain(*type_->upgrade, reason_);
    const SourceFile& file = *modified_.name.file;
    std::uint32_t at = modified_.name.end;
    Token next = scanCode(file.text(), at);
    if (next.kind == TokenKind::LeftBracket) {
      at = next.begin;
      do at = skipBalanced(file.text(), at + 1);
      while (file.text()[at] == ',');
      next = scanCode(file.text(), ++at);
    }
    List list = listAt(file, next.begin);
    // `a.b = 1` has no parentheses, and no more than one entry to lose.
    if (!list.range) list.range = {&file, at, next.kind == TokenKind::Dot ? modified_.modification.range.end : at};
    for (Fix& edit : changeList(list, removed_, added))
      changes_.replace(edit.range, std::move(edit.replacement), since_);
  }

 private:
  static std::span<const ModifierRule> rulesFor(const Rules* rules, const std::string& name) {
    if (rules == nullptr) return {};
    const auto found = rules->modifiers.find(name);
    return found != rules->modifiers.end() ? found->second : std::span<const ModifierRule>();
  }

  /// Most declarations meet no rule, so their modifiers are read only once one does.
  void read() {
    if (std::exchange(isRead_, true)) return;
    Changes names;
    names.edits.assign(changes_.edits.begin() + static_cast<std::ptrdiff_t>(since_), changes_.edits.end());
    names.finish();
    for (const Argument& argument : modified_.modification.arguments) {
      const Expr* value = argument.modification.binding;
      entries_.push_back({{argument.name.str(), {}},
                          value != nullptr ? edited(value->range, names.edits) : "",
                          &argument,
                          argument.each,
                          argument.final});
    }
  }

  const Entry* find(const std::string& name) {
    read();
    for (const std::vector<Entry>* group : {&entries_, &made_}) {
      for (const Entry& entry : *group) {
        if (entry.setting.name == name) return &entry;
      }
    }
    return nullptr;
  }

  void remove(const std::string& name) {
    const Entry* entry = find(name);
    if (entry != nullptr && entry->argument != nullptr) removed_.push_back(entry->argument->range.begin);
    for (std::vector<Entry>* group : {&entries_, &made_})
      std::erase_if(*group, [&](const Entry& each) { return each.setting.name == name; });
  }

  /// Whether the declaration names the library's class itself, so that nothing else has modified it.
  bool isDirect() const { return modified_.element != nullptr && type_ == &modified_.type; }
  bool isOld(const std::string& name) {
    const bool isLoaded = type_->element != nullptr || !type_->bases.empty();
    return type_->isSurelyOld() || (isLoaded && names_.existing(*type_, Name(name)) == nullptr);
  }

  std::string choose(const Rules& rules, const std::string& name) {
    const auto found = rules.choices.find(name);
    if (found == rules.choices.end() || !isDirect()) return {};
    for (const auto& [element, value, target] : found->second) {
      const Entry* given = find(element);
      if (given == nullptr || !isOld(element)) continue;
      // Of an enumeration's literal only the last part counts.
      const bool isLiteral = !value.empty() && (value[0] == '\'' || isIdentifier(value.substr(0, value.find('.'))));
      if (given->value != value && !(isLiteral && given->value.ends_with("." + value.substr(value.rfind('.') + 1))))
        continue;
      reason_ = fmt::format("'{}' is now a class of its own", element);
      remove(element);
      return target;
    }
    return {};
  }

  /// For `cardinality(port) = 0` or `= 1`.
  bool holds(const Setting& condition) const {
    if (!isDirect() || modified_.holder == nullptr) return false;
    const std::string port = condition.rest.substr(1, condition.rest.find(')') - 1);
    const bool isConnected = std::ranges::any_of(modified_.holder->sections, [&](const Section& section) {
      return connects(section.clauses, modified_.element->name, port);
    });
    return isConnected != (condition.value() == "0");
  }

  /// Rules that each repeat a value could double it without end.
  bool isTooLong(const Setting& made) const {
    constexpr std::size_t kMostAdded = 10'000;
    constexpr std::size_t kMostRepeats = 10;
    const SourceRange written = modified_.modification.range;
    return made.rest.size() > kMostAdded + (kMostRepeats * (written.end - written.begin));
  }

  void apply(const ModifierRule& rule) {
    std::vector<Setting> values;
    std::vector<std::string> all;
    const Entry* given = nullptr;
    bool isComplete = true;
    bool applies = false;
    for (const Setting& old : rule.before) {
      if (old.name == "cardinality" && old.rest.starts_with('(')) {
        if (!holds(old)) return;
        continue;
      }
      const Entry* entry = find(old.name);
      const bool isSet = entry != nullptr && (rule.after.empty() || !entry->value.empty());
      all.push_back(old.name);
      values.push_back({old.name, isSet ? entry->value : old.value()});
      isComplete = isComplete && isSet;
      applies = applies || (isSet && isOld(old.name));
      if (isSet) given = entry;
    }
    if (!(all.empty() ? isDirect() && type_->isSurelyOld() : applies)) return;
    if (!isComplete && !isDirect() && !rule.after.empty()) {
      // The others may be set where this modification cannot see them, so their defaults would be a guess.
      changes_.problems.push_back(
          {.code = "not-converted",
           .range = modified_.name,
           .message = fmt::format("{} have a new meaning in {} {}; to convert them, set them all in one place",
                                  inWords(all), type_->upgrade->library.str(), type_->upgrade->version)});
      return;
    }
    const Entry like = given != nullptr ? *given : Entry{.each = modified_.isArray};
    for (const std::string& name : all) {
      if (const Entry* entry = find(name); entry != nullptr && (rule.after.empty() || !entry->value.empty()))
        remove(name);
    }
    if (rule.after.empty()) reason_ = fmt::format("'{}' is left out", like.setting.name);
    for (const Setting& fresh : rule.after) {
      if (find(fresh.name) != nullptr) continue;
      const Setting setting{fresh.name, filledIn(fresh.rest, values)};
      if (isTooLong(setting)) {
        changes_.problems.push_back(
            {.code = "not-converted",
             .range = modified_.name,
             .message = fmt::format("the library's conversion rules make '{}' too long", setting.name)});
        return;
      }
      made_.push_back({setting, setting.rest.starts_with('=') ? setting.value() : "", nullptr, like.each, like.final});
      reason_ = fmt::format("'{}' is set", setting.text());
      if (std::ranges::find(all, fresh.name) != all.end()) changes_.repeatable = false;
    }
  }

  OldNames& names_;
  const Modified& modified_;
  Changes& changes_;
  std::size_t since_;
  Node* type_ = nullptr;
  bool isRead_ = false;
  std::vector<Entry> entries_;
  std::vector<Entry> made_;
  std::vector<std::uint32_t> removed_;
  std::string reason_;
};

}  // namespace

void convertModifiers(OldNames& names, const Modified& modified, Changes& changes, std::size_t since) {
  if (modified.element == nullptr && modified.modification.arguments.empty()) return;
  Rewriter rewriter(names, modified, changes, since);
  for (Node* type : names.lineage(modified.type)) {
    if (type->upgrade != nullptr) rewriter.apply(*type);
  }
  rewriter.write();
}

}  // namespace orrery::syntax::conversion
