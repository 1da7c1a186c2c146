// `@engeemodel`, the language of Engee's physical components.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "syntax/julia/engee_events.h"
#include "syntax/julia/units.h"
#include "syntax/path.h"
#include "syntax/scoped.h"

namespace orrery::syntax::julia {
namespace {

/// `name[shape]::Type = value, [key = value, ...]`
struct Entry {
  const Node* name = nullptr;
  const Node* shape = nullptr;
  const Node* type = nullptr;
  const Node* value = nullptr;
  std::vector<const Node*> metadata = {};
};

void addMetadata(const Node& list, std::vector<const Node*>& metadata) {
  if (list.kind != Node::Kind::Vector || !std::ranges::all_of(list.parts, isNamed)) {
    fail("syntax", list.range, "expected metadata, such as [unit = \"m\", description = \"Length\"]");
  }
  for (const Node& item : list.parts) metadata.push_back(&item);
}

Entry entryOf(const Node& node) {
  Entry entry{&node};
  const auto split = [&](const Node& written) {
    if (written.kind != Node::Kind::Tuple || written.parts.size() != 2) return &written;
    addMetadata(written.parts[1], entry.metadata);
    return written.parts.data();
  };
  if (node.is(Node::Kind::Assign, "=")) {
    entry.name = node.parts.data();
    entry.value = split(node.parts[1]);
  } else {
    entry.name = split(node);
  }
  if (entry.name->is(Node::Kind::Operation, "::") && entry.name->parts.size() == 2) {
    entry.type = &entry.name->parts[1];
    entry.name = entry.name->parts.data();
  }
  if (entry.name->kind == Node::Kind::Index) {
    entry.shape = entry.name;
    entry.name = entry.name->parts.data();
  }
  return entry;
}

constexpr auto kDeclaringSections =
    std::to_array<std::string_view>({"@parameters", "@structural_parameters", "@variables", "@intermediates", "@nodes",
                                     "@components", "@inputs", "@outputs"});
/// The `high` of `"High"`, `high`, `:high` and `Priority.high`.
std::string wordOf(const Node& value) { return lowerCase(value.parts.empty() ? value.text : value.parts.back().text); }

constexpr auto kSides = std::to_array<std::string_view>({"left", "right", "top", "bottom"});

class EngeeModel {
 public:
  EngeeModel(Lowering& lowering, Class& model) : lowering_(lowering), model_(model) {}

  void lower(const Node& body) {
    const Scoped names(lowering_.locals, {});
    const Scoped own(lowering_.ownEquation,
                     decltype(lowering_.ownEquation)([&](const Node& node, std::vector<Clause>& into) {
                       if (node.is(Node::Kind::Macro, "@when")) lowerWhen(lowering_, node, model_, into);
                       return node.is(Node::Kind::Macro, "@when") || node.callee() == "domain_connect";
                     }));
    // The order of sections is free, so every name is known before any is used.
    lowering_.recovering(model_, [&] { survey(body); });
    sections(body, nullptr);
    placePorts();
    for (const auto& [name, metadata] : annotated_) {
      if (!lowering_.locals.contains(name)) annotateInherited(name, metadata);
    }
  }

 private:
  void survey(const Node& node, bool declaring = false) {
    if (node.is(Node::Kind::Macro, "@annotations") && !node.parts.empty()) {
      for (const Node& line : node.parts.back().parts) {
        if (line.kind != Node::Kind::Tuple || line.parts.size() != 2)
          fail("syntax", line.range, "expected '(names), [metadata]'");
        const Node& names = line.parts[0];
        for (const Node& name : itemsOf(names, Node::Kind::Tuple)) {
          addMetadata(line.parts[1], annotated_[name.text]);
        }
      }
    } else if (node.kind == Node::Kind::Macro) {
      if (std::ranges::count(kDeclaringSections, node.text) > 0 && !node.parts.empty()) survey(node.parts.back(), true);
    } else if (node.kind == Node::Kind::Block || node.kind == Node::Kind::If) {
      for (const Node& part : Nodes(node.parts).subspan(node.kind == Node::Kind::If ? 1 : 0)) survey(part, declaring);
    } else if (declaring) {
      lowering_.locals.insert(entryOf(node).name->text);
    }
  }

  /// Calls `visit` for each item of a block, with the conditions of the `if`s around it.
  void eachItem(const Node& node, const Expr* condition, const std::function<void(const Node&, const Expr*)>& visit) {
    if (node.kind == Node::Kind::Block) {
      for (const Node& part : node.parts) lowering_.recovering(model_, [&] { eachItem(part, condition, visit); });
    } else if (node.kind == Node::Kind::If) {
      const Expr* test = lowering_.expression(node.parts[0]);
      for (const Node& branch : Nodes(node.parts).subspan(1)) {
        eachItem(branch, lowering_.both(condition, test), visit);
        test = lowering_.operation(Operator::Not, test->range, {test});
      }
    } else if (node.kind != Node::Kind::String) {
      visit(node, condition);
    }
  }

  void sections(const Node& body, const Expr* outer) {
    eachItem(body, outer, [&](const Node& node, const Expr* condition) {
      if (node.kind == Node::Kind::For) unsupported(node.range, "a loop around sections; put it inside '@equations'");
      if (node.kind != Node::Kind::Macro || node.parts.empty()) {
        fail("missing-section", node.range,
             "everything in a component belongs in a section, such as '@parameters begin ... end'");
      }
      if (node.text == "@extend") {
        extend(node, condition);
      } else if (node.text == "@equations" || node.text == "@when" || node.text == kBranches) {
        behaviour(node, condition);
      } else if (std::ranges::count(kDeclaringSections, node.text) > 0) {
        eachItem(node.parts.back(), condition,
                 [&](const Node& entry, const Expr* inner) { declare(node, entry, inner); });
      } else if (node.text != "@annotations" && node.text != "@icon") {
        fail("syntax", node.range, "a component has no section '{}'", node.text);
      }
    });
  }

  void extend(const Node& node, const Expr* condition) {
    if (base_ != nullptr) {
      fail("second-base", node.range, "a component can extend only one other",
           {{base_->range, "it already extends this"}});
    }
    if (condition != nullptr) unsupported(node.range, "'@extend' under a condition");
    Element& base = lowering_.document.newElement() = {.kind = Element::Kind::Extends, .range = node.range};
    base_ = &base;
    instantiate(base, node.parts[0]);
    base.nameRange = base.type.range;
    model_.elements.push_back(&base);
  }

  void behaviour(const Node& node, const Expr* condition) {
    Section section = sectionAt(node);
    const auto add = [&](std::vector<Clause> clauses, const Expr* test, SourceRange range) {
      if (test != nullptr)
        return section.clauses.push_back(
            {.kind = Clause::Kind::If, .range = range, .branches = {{test, std::move(clauses)}}});
      section.clauses.insert(section.clauses.end(), clauses.begin(), clauses.end());
    };
    if (node.text == kBranches) {
      eachItem(node.parts.back(), condition,
               [&](const Node& entry, const Expr* test) { add(branch(entry), test, entry.range); });
    } else {
      const bool isBlock = node.text == "@equations" && node.parts.back().kind == Node::Kind::Block;
      std::vector<Clause> clauses;
      for (const Node& equation : isBlock ? Nodes(node.parts.back().parts) : Nodes(&node, 1)) {
        lowering_.recovering(model_, [&] { lowering_.equations(equation, clauses); });
      }
      add(std::move(clauses), condition, node.range);
    }
    model_.sections.push_back(std::move(section));
  }

  /// `f: (a.i, b.i)`. With one end only, the other is the reference node.
  std::vector<Clause> branch(const Node& entry) {
    if (entry.kind == Node::Kind::For) {
      const Scoped names(lowering_.locals, lowering_.locals);
      Clause loop{.kind = Clause::Kind::For,
                  .range = entry.range,
                  .iterators = lowering_.iterators(Nodes(entry.parts).subspan(1)),
                  .branches = {{}}};
      for (const Node& inner : entry.parts[0].parts) {
        for (Clause& end : branch(inner)) loop.branches[0].body.push_back(std::move(end));
      }
      return {loop};
    }
    if (entry.kind != Node::Kind::Range || entry.parts.size() != 2 ||
        (entry.parts[1].kind == Node::Kind::Tuple && entry.parts[1].parts.size() > 2)) {
      fail("syntax", entry.range, "a branch is written 'i: (p.i, n.i)'");
    }
    const Node& ends = entry.parts[1];
    const Expr* term = lowering_.expression(entry.parts[0]);
    std::vector<Clause> clauses;
    for (const Node& end : itemsOf(ends, Node::Kind::Tuple)) {
      if (!end.isName("nothing"))
        clauses.push_back({Clause::Kind::Equal, entry.range, lowering_.expression(end), term});
      term = lowering_.operation(Operator::Subtract, term->range, {term});
    }
    return clauses;
  }

  void instantiate(Element& element, const Node& value) {
    if (value.kind == Node::Kind::Comprehension) {
      const Scoped names(lowering_.locals, lowering_.locals);
      const std::vector<Iterator> indices = lowering_.iterators(Nodes(value.parts).subspan(1));
      instantiate(element, value.parts[0]);
      return lowering_.repeat(element, indices);
    }
    if (value.kind == Node::Kind::Vector) unsupported(value.range, "a list of components; write [M() for k in 1:n]");
    element.type = lowering_.reference(value.kind == Node::Kind::Call ? value.parts[0] : value);
    if (value.kind != Node::Kind::Call) return;
    for (const Node& given : Nodes(value.parts).subspan(1)) {
      Argument argument = modifierFor(given);
      argument.modification.binding = lowering_.expression(given.parts[1]);
      element.modification.arguments.push_back(std::move(argument));
    }
  }

  void declare(const Node& section, const Node& written, const Expr* condition) {
    Entry entry = entryOf(written);
    std::vector<const Node*> metadata;
    if (section.parts.size() > 1) addMetadata(section.parts[0], metadata);
    metadata.insert(metadata.end(), entry.metadata.begin(), entry.metadata.end());
    metadata.insert(metadata.end(), annotated_[entry.name->text].begin(), annotated_[entry.name->text].end());
    const std::string& kind = section.text;
    Element& element = lowering_.component(*entry.name, written.range, "Real");
    element.condition = condition;
    if (entry.value == nullptr)
      fail("no-value", written.range, "'{0}' needs a value, as in '{0} = 0'", entry.name->text);
    if (kind == "@nodes" || kind == "@components") {
      instantiate(element, *entry.value);
    } else {
      quantity(element, entry, kind);
    }
    std::string annotation = kind == "@structural_parameters" ? "Evaluate = true," : "";
    for (const Node* item : metadata) describe(element, item->parts[0], item->parts[1], annotation);
    if (!annotation.empty()) element.annotation = lowering_.annotation(annotation.substr(0, annotation.size() - 1));
    const auto earlier = std::ranges::find(model_.elements, element.name, &Element::name);
    if (earlier == model_.elements.end() || condition == nullptr || (*earlier)->condition == nullptr)
      return model_.elements.push_back(&element);
    *earlier = lowering_.either(**earlier, element);
  }

  void quantity(Element& element, const Entry& entry, const std::string& section) {
    if (entry.type != nullptr) {
      element.type = lowering_.reference(*entry.type);
      for (const auto& [julia, modelica] :
           {std::pair{"Float64", "Real"}, {"Int", "Integer"}, {"Int64", "Integer"}, {"Bool", "Boolean"}}) {
        if (entry.type->isName(julia)) element.type = lowering_.named(modelica, entry.type->range)->reference;
      }
    }
    if (entry.shape != nullptr) {
      for (const Node& size : Nodes(entry.shape->parts).subspan(1)) {
        const Expr* written = lowering_.expression(size);
        element.dimensions.push_back(size.isName(":") ? written : lowering_.call(kInteger, size.range, {written}));
      }
    }
    const Expr* value = lowering_.expression(*entry.value);
    if (section.ends_with("parameters")) element.variability = Variability::Parameter;
    if (section.ends_with("parameters") || section == "@intermediates") {
      element.modification.binding = value;
    } else {
      setArgument(element.modification, "start", value);
    }
    if (section == "@inputs" || section == "@outputs") {
      const std::string port = section == "@inputs" ? "RealInput" : "RealOutput";
      element.type = lowering_.named(".Modelica.Blocks.Interfaces." + port, element.nameRange)->reference;
    }
  }

  void describe(Element& element, const Node& key, const Node& value, std::string& annotation) {
    const std::string word = wordOf(value);
    const bool isQuantity = element.modification.binding != nullptr || entry(element.modification, "start") != nullptr;
    if (key.text == "unit" && isQuantity) {
      const std::optional<Conversion> unit = conversionOf(value.text);
      if (!unit)
        fail("unknown-unit", value.range, "'{}' is not a known unit; write it like \"kg*m^2\" or \"V/(rad/s)\"",
             value.text);
      setArgument(element.modification, "unit", lowering_.string(unit->si, value.range));
      // Values are converted from this, those that a parent passes too.
      if (unit->factor != 1 || unit->offset != 0)
        setArgument(element.modification, "displayUnit", lowering_.string(value.text, value.range));
    } else if (key.text == "description" || key.text == "label") {
      if (key.text == "description" || element.description.empty()) element.description = value.text;
    } else if (key.text == "group") {
      annotation = fmt::format("Dialog(group = {}),{}", quoted(value.text), annotation);
    } else if (key.text == "event") {
      if (word == "true") element.variability = std::min(element.variability, Variability::Discrete);
    } else if (key.text == "priority") {
      prioritize(element.modification, value);
    } else if (key.text == "access") {
      element.isProtected = word == "private";
    } else if (key.text == "side" || key.text == "view") {
      const auto side = std::ranges::find(kSides, word) - kSides.begin();
      if (side < std::ssize(kSides)) sides_.at(side).push_back(&element);
    } else if (key.text != "gui") {
      lowering_.warn(key.range, fmt::format("'{}' means nothing here, so it is ignored", key.text));
    }
  }

  /// A start value of low priority holds if its variable is a state, so it had best be one.
  void prioritize(Modification& attributes, const Node& value) {
    const std::string word = wordOf(value);
    if (word != "high" && word != "low" && word != "none")
      fail("bad-priority", value.range, R"(a priority is "high", "low" or "none")");
    setArgument(attributes, "fixed", lowering_.number(word == "high" ? 1 : 0, value.range, Expr::Kind::Boolean));
    if (word == "low") setArgument(attributes, "stateSelect", lowering_.named(".StateSelect.prefer", value.range));
  }

  void annotateInherited(const std::string& name, const std::vector<const Node*>& metadata) {
    for (const Node* item : metadata) {
      const Node& key = item->parts[0];
      if (key.text == "priority" && base_ != nullptr) {
        base_->modification.arguments.push_back({.name = Name(name), .range = startOf(key.range)});
        lowering_.recovering(model_,
                             [&] { prioritize(base_->modification.arguments.back().modification, item->parts[1]); });
      } else if (key.text == "unit" || key.text == "event" || key.text == "priority") {
        lowering_.warn(key.range, fmt::format("'{}' is not declared in this component, so this is ignored", name));
      }
    }
  }

  void placePorts() {
    for (std::size_t side = 0; side < sides_.size(); ++side) {
      const std::vector<Element*>& ports = sides_.at(side);
      for (std::size_t i = 0; i < ports.size(); ++i) {
        const double along = 70 - (140 * (static_cast<double>(i) + 0.5) / static_cast<double>(ports.size()));
        const std::array<std::pair<double, double>, 4> places = {
            {{-100, along}, {100, along}, {-along, 70}, {-along, -70}}};
        ports[i]->annotation = lowering_.annotation(
            fmt::format("Placement(iconTransformation(origin = {{{}, {}}}, extent = {{{{-10, -10}}, {{10, 10}}}}))",
                        places.at(side).first, places.at(side).second));
      }
    }
  }

  Lowering& lowering_;
  Class& model_;
  Element* base_ = nullptr;
  std::map<std::string, std::vector<const Node*>> annotated_;
  std::array<std::vector<Element*>, 4> sides_;
};

}  // namespace

void lowerEngeeModel(Lowering& lowering, const Node& body, Class& model) { EngeeModel(lowering, model).lower(body); }

/// `slow = 1, "Slow"`
void lowerEngeeEnumeration(const Node& body, Class& type) {
  type.form = Class::Form::Enumeration;
  for (const Node& line : body.parts) {
    if (!isNamed(line)) fail("syntax", line.range, "a member is written 'slow = 1, \"Slow\"'");
    const Node& label = line.parts[1];
    type.literals.push_back(
        {Name(line.parts[0].text), line.parts[0].range, label.parts.size() == 2 ? label.parts[1].text : ""});
  }
}

}  // namespace orrery::syntax::julia
