#pragma once

#include <span>
#include <string_view>

namespace orrery {

/// The rules in which the input languages differ. Each text and each class points to its language, and the stages ask
/// for a rule. The defaults are those of Modelica.
struct Language {
  std::string_view extension = ".mo";

  // Its text.
  bool juliaSyntax = false;
  std::string_view modelMacro = {};          ///< What begins a model.
  std::span<const char* const> macros = {};  ///< All that the editor offers.
  std::string_view equationSign = "=";       ///< What stands between the two sides.
  bool keepsModules = false;                 ///< A module in the user's text is a package.
  bool comparisonFunctions = false;          ///< `lt(a, b)` and its like are relations.
  bool quietConditions = false;              ///< The relations in a condition cause no events, unless they are of time.

  // Its declarations and names.
  bool deducesTypes = false;             ///< A declaration may leave its type and sizes to its value or equations.
  bool modifiersReplace = false;         ///< A new declaration keeps nothing of the one that it replaces.
  bool ignoresUnknownModifiers = false;  ///< Modifying an element that is not there is only a warning.
  bool modifiersGiveStarts = false;      ///< A value that is passed for a variable is its start value.
  bool modifiersBindSignals = true;      ///< Whatever passes a value for one of its inputs or outputs binds that.
  bool valuesInDisplayUnits = false;     ///< A plain number is in the display unit of the variable that receives it.
  bool numbersElements = false;          ///< `name_2` is the second element of the array `name`.
  bool seesMembersOfHeirs = false;       ///< A name may mean an element that only an extending class declares.
  bool usesConditionals = false;         ///< A conditional component may be used outside connections.
  std::string_view library = {};         ///< Its packages, and the classes in them, need no import.

  // Its expressions.
  bool juliaOperations = false;  ///< Operators, subscripts and functions mean what they do in Julia.
  bool shortNames = false;       ///< The time is `t`, and the value of a signal port `g` is `g.u`.

  // Its equations.
  bool connectsAnything = false;          ///< Plain variables connect too, at any depth, and need not balance.
  bool unusedFlowsAreZero = false;        ///< Of a port that its component's equations do not mention.
  bool onlyStatesStart = false;           ///< The start value of a variable that is not differentiated is a guess.
  bool preferredStartsWin = false;        ///< But that of a preferred state overrules all others.
  bool unsetDiscretesKeepStarts = false;  ///< A discrete variable that nothing sets keeps its start value.
  bool warnsOfLooseComponents = false;
  bool groundsCircuits = false;  ///< A circuit without a ground gets one.
  bool dropsRedundantEquations = false;
};

extern const Language kModelica;
extern const Language kModia;
extern const Language kEngee;

}  // namespace orrery
