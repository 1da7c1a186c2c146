// The names in a Julia text that its classes do not hold: constants, locals, `@inherits` and the script.
#include <algorithm>
#include <unordered_set>

#include "service/editor/occurrences.h"
#include "syntax/julia/lowering.h"

namespace orrery::service::editor {
namespace {

using syntax::julia::Node;
using syntax::julia::withoutType;

class ScriptWalker {
 public:
  ScriptWalker(Navigator& navigator, const std::function<bool(Name, SourceRange)>& wanted,
               std::vector<Occurrence>& found)
      : navigator_(navigator), wanted_(wanted), found_(found) {
    for (const Occurrence& known : found) taken_.insert(known.range.begin);
  }

  void file(const Node& root) {
    declare(root, constants_);
    walk(root);
  }

 private:
  using Names = std::vector<const Node*>;

  static bool isModel(const Node& node) {
    return node.is(Node::Kind::Macro, "@model") || node.is(Node::Kind::Macro, "@engeemodel");
  }
  static bool isFunction(const Node& node) {
    return (node.kind == Node::Kind::Function || node.is(Node::Kind::Assign, "=")) &&
           withoutType(node.parts[0]).kind == Node::Kind::Call;
  }

  static void declare(const Node& block, Names& names) {
    if (block.kind == Node::Kind::Block || block.kind == Node::Kind::Module ||
        block.is(Node::Kind::Macro, "@testset")) {
      for (const Node& part : block.parts) declare(part, names);
    } else if (!isModel(block) && !block.is(Node::Kind::Macro, "@descriptive_enumeration")) {
      syntax::julia::forEachAssigned(block, [&](const Node& name, bool whole) {
        if (whole) names.push_back(&name);
      });
    }
  }

  void add(std::string_view name, SourceRange range, Instance* instance, SourceRange declaration = {}) {
    if (range.text() != name || !wanted_(Name(name), range) || !taken_.insert(range.begin).second) return;
    found_.push_back({.name = Name(name),
                      .range = range,
                      .declaration = instance != nullptr ? originalDeclaration(navigator_, *instance) : declaration,
                      .instance = instance,
                      .scope = scope_});
  }

  Instance* classNamed(const Node& name) {
    return name.kind == Node::Kind::Name ? navigator_.lookup(package_, Name(name.text), name.range) : nullptr;
  }

  void name(const Node& node) {
    for (const Names* names : {&locals_, &constants_}) {
      const auto first = std::ranges::find(*names, node.text, &Node::text);
      if (first == names->end()) continue;
      // What the classes took for a class's own name is a local here.
      if (names == &locals_ && wanted_(Name(node.text), node.range)) {
        std::erase_if(found_, [&](const Occurrence& known) { return known.range == node.range; });
        taken_.erase(node.range.begin);
      }
      return add(node.text, node.range, nullptr, (*first)->range);
    }
    if (wanted_(Name(node.text), node.range)) add(node.text, node.range, classNamed(node));
  }

  /// `"a[2].v"` names variables of the model that was simulated last.
  void resultName(const Node& node) {
    const std::string_view text = node.range.text();
    Instance* owner = simulated_;
    for (std::size_t begin = 1; owner != nullptr && begin < text.size(); begin = text.find('.', begin) + 1) {
      if (begin == 0) return;
      const std::string_view part = text.substr(begin, text.find_first_of(".[\"", begin) - begin);
      owner = part.empty() ? nullptr : navigator_.member(*owner, Name(part));
      const auto at = static_cast<std::uint32_t>(node.range.begin + begin);
      if (owner != nullptr) add(part, {node.range.file, at, static_cast<std::uint32_t>(at + part.size())}, owner);
    }
  }

  void members(const Node& names) {
    for (const Node& part : names.parts) members(part);
    if (names.kind == Node::Kind::Name && scope_ != nullptr)
      add(names.text, names.range, navigator_.member(*scope_->instance, Name(names.text)));
  }

  void walk(const Node& node) {
    const std::size_t outerLocals = locals_.size();
    Scope* const outerScope = scope_;
    Scope* const outerPackage = package_;
    Instance* const defined =
        (isModel(node) || node.kind == Node::Kind::Module) && !node.parts.empty() ? classNamed(node.parts[0]) : nullptr;
    if (defined != nullptr && defined->isClass) (isModel(node) ? scope_ : package_) = navigator_.scopeOf(*defined);
    if (scope_ == nullptr && isFunction(node)) {
      for (const Node& input : std::span(withoutType(node.parts[0]).parts).subspan(1))
        locals_.push_back(&withoutType(input.kind == Node::Kind::Assign ? input.parts[0] : input));
      declare(node.parts[1], locals_);
    }
    if (node.kind == Node::Kind::For || node.kind == Node::Kind::Comprehension) {
      for (const Node& index : std::span(node.parts).subspan(1)) locals_.insert(locals_.begin(), index.parts.data());
    }
    const std::string_view callee = node.callee();
    if (node.parts.size() > 1 && (callee.starts_with("simulate") || callee == "checkSimulation")) {
      Instance* type = classNamed(node.parts[1]);
      simulated_ = type != nullptr && type->isClass ? navigator_.scopeOf(*type)->instance : nullptr;
    }
    visit(node);
    if (node.kind == Node::Kind::For || node.kind == Node::Kind::Comprehension)
      locals_.erase(locals_.begin(), locals_.begin() + std::ssize(node.parts) - 1);
    locals_.resize(outerLocals);
    scope_ = outerScope;
    package_ = outerPackage;
  }

  void visit(const Node& node) {
    if (node.kind == Node::Kind::Name) return name(node);
    if (node.is(Node::Kind::Macro, "@inherits")) return members(node);
    if (node.is(Node::Kind::Macro, "@annotations") && !node.parts.empty()) {
      for (const Node& line : node.parts.back().parts) members(line.parts.empty() ? line : line.parts[0]);
      return;
    }
    if (node.kind == Node::Kind::String && scope_ == nullptr && locals_.empty()) resultName(node);
    const bool namesArguments = node.kind == Node::Kind::Call || node.kind == Node::Kind::Vector;
    for (const Node& part : node.parts) {
      if (node.kind == Node::Kind::Field && &part != node.parts.data()) continue;
      walk(namesArguments && syntax::julia::isNamed(part) ? part.parts[1] : part);
    }
  }

  Navigator& navigator_;
  const std::function<bool(Name, SourceRange)>& wanted_;
  std::vector<Occurrence>& found_;
  std::unordered_set<std::uint32_t> taken_;
  Names constants_;
  Names locals_;
  Scope* package_ = nullptr;
  Scope* scope_ = nullptr;
  Instance* simulated_ = nullptr;
};

}  // namespace

void addJuliaOccurrences(Navigator& navigator, const syntax::Document& document,
                         const std::function<bool(Name, SourceRange)>& wanted, std::vector<Occurrence>& found) {
  std::vector<Diagnostic> errors;
  const Node root = attempt([&] { return syntax::julia::parse(document.source, errors); });
  ScriptWalker(navigator, wanted, found).file(root);
}

}  // namespace orrery::service::editor
