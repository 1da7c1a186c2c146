#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/name.h"
#include "base/source.h"

/// The syntax tree that every input language is parsed to. It is read-only once built, and owned by its file.
namespace orrery {
struct Diagnostic;
}

namespace orrery::syntax {

struct Expr;
struct Element;
struct Class;
class Document;

enum class Operator : std::uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Power,
  ElementAdd,
  ElementSubtract,
  ElementMultiply,
  ElementDivide,
  ElementPower,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  Equal,
  NotEqual,
  And,
  Or,
  Not,
};

struct Part {
  Name name;
  SourceRange range;  ///< Of the name alone.
  std::vector<const Expr*> subscripts = {};
};

/// `a.b[1].c`, for components and classes alike.
struct Reference {
  bool global = false;  ///< Written with a leading dot.
  std::vector<Part> parts;
  SourceRange range;
};

/// The names joined by dots, without subscripts.
std::string dotted(const Reference& reference);

struct NamedArgument {
  Name name;
  SourceRange range;
  const Expr* value = nullptr;
};

struct Iterator {
  Name name;
  SourceRange range;
  const Expr* values = nullptr;  ///< Null when the range is to be deduced.
};

struct Expr {
  enum class Kind : std::uint8_t {
    Integer,      ///< `number`
    Real,         ///< `number`
    Boolean,      ///< `number`
    String,       ///< `text`, escapes resolved
    Reference,    ///< `reference`
    Unary,        ///< `op` (Add, Subtract, their element forms, Not) on operand 0
    Binary,       ///< `op` on operands 0 and 1
    If,           ///< condition, value, else; `elseif` nests in the else
    Range,        ///< start and stop, or start, step and stop
    Array,        ///< `{operands}`, or `{operand 0 for iterators}`
    Matrix,       ///< `[row; row]`: each operand is a Row
    Row,          ///< the operands between two semicolons
    Call,         ///< `reference(operands, named)` or `reference(operand 0 for iterators)`; der, initial, pure too
    PartialCall,  ///< `function reference(named)`
    Tuple,        ///< `(a, , b)`, with null for a gap; plain parentheses leave no node
    Subscripted,  ///< `(operand 0)[other operands]`
    Colon,        ///< `:` as a subscript or dimension
    End,          ///< `end` in a subscript
    Invalid,      ///< where the parser recovered from an error
  };
  Kind kind = Kind::Invalid;
  Operator op = Operator::Add;
  std::uint16_t height = 1;  ///< Of the tree from here down; at most `limits::kSyntaxDepth`.
  SourceRange range;
  double number = 0;
  std::string text;
  Reference reference;
  std::vector<const Expr*> operands;
  std::vector<NamedArgument> named;
  std::vector<Iterator> iterators;
};

struct Argument;

/// `(arguments) = binding`
struct Modification {
  std::vector<Argument> arguments;
  const Expr* binding = nullptr;
  bool breaksBinding = false;  ///< `= break`
  SourceRange range;
};

/// One entry of a modification. `a.b = 1` is stored as `a(b = 1)`, with `each` on `a` and `final` on `b`.
struct Argument {
  Name name;
  SourceRange range;  ///< Of the name.
  bool each = false;
  bool final = false;
  Modification modification;
  const Element* redeclaration = nullptr;  ///< Set for `redeclare` and `replaceable`, in place of `modification`.
  std::string description;
};

/// The text from the opening to the closing parenthesis, skipped until `Sources::annotation` asks for an entry.
struct Annotation {
  SourceRange range;
  Document* document = nullptr;  ///< Owns the entries once they are parsed.
};

struct Clause;

struct Branch {
  const Expr* condition = nullptr;  ///< Null for `else`.
  std::vector<Clause> body;
};

/// An equation or a statement.
struct Clause {
  enum class Kind : std::uint8_t {
    Equal,    ///< `left = right`
    Assign,   ///< `left := right`
    Call,     ///< `left`
    Connect,  ///< `connect(left, right)`
    If,       ///< `branches`
    When,     ///< `branches`
    While,    ///< one branch
    For,      ///< `iterators`, and one branch without a condition
    Break,
    Return,
  };
  Kind kind = Kind::Equal;
  SourceRange range;  ///< Without description, annotation and semicolon.
  const Expr* left = nullptr;
  const Expr* right = nullptr;
  std::vector<Iterator> iterators;
  std::vector<Branch> branches;
  Annotation annotation;
};

struct Section {
  bool algorithm = false;
  bool initial = false;
  SourceRange range;  ///< Of the keyword.
  std::vector<Clause> clauses;
};

enum class Variability : std::uint8_t { Constant, Parameter, Discrete, Continuous };
enum class Causality : std::uint8_t { None, Input, Output };
enum class Transport : std::uint8_t { Potential, Flow, Stream };

/// `constrainedby type(modification)`
struct Constraint {
  Reference type;
  Modification modification;
  Annotation annotation = {};  ///< Also the element's own, if that has no other.
};

/// A member of a library's package that the parser stepped over.
struct SkippedClass {
  Document* document = nullptr;
  std::uint32_t offset = 0;
  int depth = 0;  ///< Of the classes around it.
  const Class* parsed = nullptr;
};

/// Points to a class. One that was skipped is parsed on first use, which throws if its text is wrong.
class ClassPointer {
 public:
  ClassPointer() = default;
  ClassPointer(const Class* parsed) : parsed_(parsed) {}
  explicit ClassPointer(SkippedClass& skipped) : skipped_(&skipped) {}

  operator const Class*() const { return get(); }
  const Class* operator->() const { return get(); }

 private:
  const Class* get() const;

  const Class* parsed_ = nullptr;
  SkippedClass* skipped_ = nullptr;
};

/// A component, class, `extends` or `import`. `Real a, b` gives two elements; so does `import P.{a, b}`.
struct Element {
  enum class Kind : std::uint8_t { Component, Class, Extends, Import };
  Kind kind = Kind::Component;
  Name name;  ///< For an import the name it brings in, empty for `import P.*`. Empty for `extends`.
  SourceRange nameRange;
  SourceRange range;
  bool isProtected = false;
  bool final = false;
  bool inner = false;
  bool outer = false;
  bool replaceable = false;
  bool redeclare = false;
  const Constraint* constraint = nullptr;

  ClassPointer definition = {};  ///< Of a class.
  Reference type;                ///< Of a component; the base class; what is imported.
  Modification modification;     ///< Of a component or `extends`.

  Variability variability = Variability::Continuous;
  Causality causality = Causality::None;
  Transport transport = Transport::Potential;
  std::vector<const Expr*> dimensions;  ///< Those after the name, then those after the type.
  const Expr* condition = nullptr;
  bool coordinate = false;  ///< A generalized coordinate of a `lagrangian`.

  std::vector<Part> brokenElements;       ///< `extends A(break x)`
  std::vector<Clause> brokenConnections;  ///< `extends A(break connect(a, b))`

  std::string description;
  Annotation annotation;
};

enum class Restriction : std::uint8_t {
  Class,
  Model,
  Block,
  Record,
  Connector,
  Type,
  Package,
  Function,
  Operator,
};

struct EnumerationLiteral {
  Name name;
  SourceRange range;
  std::string description;
};

/// `external "language" result = function(arguments)`
struct External {
  SourceRange range;
  std::string language;  ///< Empty if not given.
  Name function;         ///< Empty if the call is left implicit.
  const Expr* result = nullptr;
  std::vector<const Expr*> arguments;
  Annotation annotation;
};

/// `bondgraph` and `lagrangian` classes have the restriction Model.
enum class Notation : std::uint8_t { Equations, BondGraph, Lagrangian };

/// `from -> to`; `a -> b, c` gives two.
struct Bond {
  Reference from;
  Reference to;
};

/// A statement of an `energy` section.
struct EnergyTerm {
  enum class Kind : std::uint8_t { Kinetic, Potential, Dissipation, Force, Constraint };
  Kind kind = Kind::Kinetic;
  SourceRange range;
  const Expr* value = nullptr;
  const Expr* target = nullptr;     ///< What follows `on` or `=`, or `restitution` if `value` is an inequality.
  std::vector<Iterator> iterators;  ///< Of the loops around it, outermost first.
};

struct Class {
  enum class Form : std::uint8_t {
    Long,         ///< `model A ... end A`
    Extending,    ///< `model extends A(modification) ... end A`
    Short,        ///< `model A = causality base[dimensions](modification)`
    Enumeration,  ///< `type A = enumeration(literals)`
    Derivative,   ///< `function A = der(base, withRespectTo)`
  };
  Name name;
  SourceRange nameRange;
  SourceRange range;
  const Language* language = &kModelica;
  Restriction restriction = Restriction::Class;
  Form form = Form::Long;
  bool partial = false;
  bool encapsulated = false;
  bool expandable = false;
  bool isOperator = false;  ///< `operator record`, `operator function`
  bool pure = false;
  bool impure = false;
  /// A package that no text defines, made up because a `within` clause names it.
  bool implicit = false;
  /// The first syntax error in its text, if that leaves the rest of the file sound.
  const Diagnostic* fault = nullptr;

  std::vector<const Element*> elements;  ///< `Sources::member` finds those in a package's folder.
  std::vector<Section> sections;
  std::optional<External> external;

  Notation notation = Notation::Equations;
  std::vector<Bond> bonds;
  std::vector<EnergyTerm> energy;

  Reference base;
  Causality causality = Causality::None;
  std::vector<const Expr*> dimensions;
  Modification modification;
  std::vector<EnumerationLiteral> literals;
  bool openEnumeration = false;  ///< `enumeration(:)`
  std::vector<Part> withRespectTo;

  std::string description;
  std::vector<Annotation> annotations;
};

}  // namespace orrery::syntax
