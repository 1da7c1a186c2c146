#include "base/language.h"

#include <array>

namespace orrery {
namespace {

constexpr std::array kModiaMacros = {"model", "equations", "extends", "inherits"};
constexpr std::array kEngeeMacros = {"engeemodel", "parameters",    "structural_parameters",
                                     "variables",  "intermediates", "nodes",
                                     "branches",   "components",    "inputs",
                                     "outputs",    "equations",     "extend",
                                     "when",       "elsewhen",      "descriptive_enumeration"};

}  // namespace

constinit const Language kModelica = {};

constinit const Language kModia = {
    .extension = ".jl",
    .juliaSyntax = true,
    .modelMacro = "@model",
    .macros = kModiaMacros,
    .quietConditions = true,
    .deducesTypes = true,
    .modifiersReplace = true,
    .ignoresUnknownModifiers = true,
    .modifiersBindSignals = false,
    .usesConditionals = true,
    .library = "Modia",
    .juliaOperations = true,
    .connectsAnything = true,
    .onlyStatesStart = true,
    .warnsOfLooseComponents = true,
    .groundsCircuits = true,
    .dropsRedundantEquations = true,
};

constinit const Language kEngee = {
    .extension = ".ngpc",
    .juliaSyntax = true,
    .modelMacro = "@engeemodel",
    .macros = kEngeeMacros,
    .equationSign = "~",
    .keepsModules = true,
    .comparisonFunctions = true,
    .deducesTypes = true,
    .modifiersGiveStarts = true,
    .modifiersBindSignals = false,
    .valuesInDisplayUnits = true,
    .numbersElements = true,
    .seesMembersOfHeirs = true,
    .usesConditionals = true,
    .juliaOperations = true,
    .shortNames = true,
    .unusedFlowsAreZero = true,
    .onlyStatesStart = true,
    .preferredStartsWin = true,
    .unsetDiscretesKeepStarts = true,
    .warnsOfLooseComponents = true,
};

}  // namespace orrery
