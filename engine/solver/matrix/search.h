// The two halves of the search for few rows. Their random numbers come from a fixed seed.
#pragma once

#include <vector>

#include "engine/solver/matrix/coverage.h"

namespace tfconfig::matrix {

// Throws PastCap if a search may not hold that many rows.
void CheckRowCount(const Space& space, size_t count);

// Adds rows, each with as many missing pairs as a greedy choice finds, until none is missing.
void AddRows(Space& space, Coverage& coverage, std::vector<Row>& rows);

// Takes one row out after another, and moves its pairs into the rest, for as long as that works.
// The first `kept` rows stay as they are; none of the others can then be dropped.
std::vector<Row> FewerRows(Space& space, Coverage coverage, std::vector<Row> rows, size_t kept);

}  // namespace tfconfig::matrix
