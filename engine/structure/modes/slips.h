#pragma once

#include <span>
#include <vector>

#include "structure/analysis.h"

/// Stored quantities can jump only by an impulse. That is found as the limit of a fast slip in the constraints that the
/// jump would break.
namespace orrery::structure {

/// Before aliases are eliminated: what the continuous equations take a derivative of.
std::vector<Store> listStores(const Analysis& analysis);
/// After that: a derivative is gone if its factor has turned out to be zero.
void dropLostStores(const Analysis& analysis, std::vector<Store>& stores);
/// After index reduction. Without constraints nothing can jump, and a large grid should not pay for the list.
void addStoresOfFamilies(const Analysis& analysis, std::vector<Store>& stores);

/// After index reduction: an impulse needs an event, so each `sign` and relation in an equation that is differentiated
/// gets events. That includes the derivative of a `max` or `abs`. A relation that may guard a domain stays as it is.
void giveStepsEvents(Analysis& analysis);

/// After initialization has been sorted: the stores in constraints that are all empty just before the start. They have
/// no start value but zero, and each state among them had to be `assumed` there.
std::vector<VariableId> listLooseStores(const Analysis& analysis, std::span<const VariableId> assumed);

/// After index reduction: adds an input to each equation that constrains stores, and to each of its derivatives. The
/// equations that only define other variables get none, so a coefficient that steps is never ramped.
std::vector<Slip> addSlips(Analysis& analysis);

}  // namespace orrery::structure
