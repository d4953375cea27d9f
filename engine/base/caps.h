// The caps on size and work that docs/caps.md describes. Messages take their numbers from here.
#pragma once

#include <cstddef>
#include <cstdint>

namespace tfconfig::caps {

inline constexpr size_t kMebibyte = 1 << 20;

// Any input.
inline constexpr int64_t kFileBytes = 16 * kMebibyte;
inline constexpr int64_t kGeneratedBytes = 64 * kMebibyte;  // Many times those of the catalogue.
inline constexpr int64_t kPrintedBytes = 256 * kMebibyte;   // git lists whole repositories.
inline constexpr size_t kPathBytes = 4096;                  // As in Linux.
inline constexpr size_t kNameBytes = 250;
inline constexpr int kErrors = 100;
inline constexpr int64_t kLetterPairs = 30'000'000;  // Compared for "did you mean".

// Catalogues.
inline constexpr size_t kYamlBytes = 4 * kMebibyte;  // Of a file, and of all that it includes.
inline constexpr int kYamlFlowItems = 500'000;
inline constexpr size_t kNesting = 64;  // Of YAML, and of a condition.
inline constexpr size_t kIncludeDepth = 32;
inline constexpr size_t kPatternParts = 64;
inline constexpr int kSearchedFolders = 50'000;
// Bazel and CMake cannot count, and each level multiplies the text that stands in for a count.
inline constexpr int kNestedCounts = 3;
inline constexpr int kCountedNames = 1000;
inline constexpr size_t kPlatformEntries = 500;
inline constexpr size_t kSettings = 2000;
inline constexpr size_t kCommittedChoices = 1000;  // Of one setting.
inline constexpr size_t kCommittedDefaults = 100;
inline constexpr size_t kRetired = 5000;

// Solving, diff and matrix.
inline constexpr int kDeadEnds = 25'000;
inline constexpr int kChoices = 2000;  // Each takes a pass over the catalogue.
inline constexpr int64_t kComparisonSize = 25'000'000;
inline constexpr int kMatrixFeatures = 2000;  // Time and memory grow with the square of this.
inline constexpr int kMatrixRows = 1000;
inline constexpr int kMatrixCells = 250'000;
inline constexpr int64_t kMatrixSteps = 100'000'000;

// The server. These alone are timed, since a client that sends nothing takes no steps.
inline constexpr size_t kHeadBytes = 64 << 10;
inline constexpr size_t kRequestBytes = kMebibyte;
inline constexpr size_t kConnections = 500;  // A process often may open only 1,024 files.
inline constexpr int kPendingRequests = 250;
inline constexpr size_t kHeldBytes = 64 * kMebibyte;  // Of all bodies and unsent answers.
inline constexpr int kSecondsToAsk = 10;
inline constexpr int kSecondsToTakeAnswer = 60;
inline constexpr int kSecondsToStop = 2;

// One Starlark file. The depths keep each recursion within a thread's stack.
inline constexpr size_t kStarlarkTreeBytes = 128 * kMebibyte;
inline constexpr int kStarlarkTreeDepth = 400;
inline constexpr int kStarlarkRunDepth = 500;
inline constexpr int kStarlarkValueDepth = 200;
inline constexpr int64_t kStarlarkSteps = 30'000'000;
inline constexpr size_t kStarlarkBytes = 192 * kMebibyte;
// A macro that runs away does so in every file that calls it, and a .bzl file keeps its memory. So
// after a few such files, or that much memory, the others get only what nearly all real files need.
inline constexpr int kRunawayFiles = 3;
inline constexpr size_t kExtensionBytes = 256 * kMebibyte;
inline constexpr int64_t kFewStarlarkSteps = 4'000'000;
inline constexpr size_t kFewStarlarkBytes = 24 * kMebibyte;

// A Bazel workspace.
inline constexpr size_t kChain = 100;              // Of calls, loads, configs, aliases, or parents.
inline constexpr size_t kRcBytes = 4 * kMebibyte;  // Of all files, as often as they are imported.
inline constexpr size_t kRcImports = 1000;
inline constexpr size_t kModuleExtensions = 200;
inline constexpr size_t kPlaceholders = 8;       // That are tried in one package.
inline constexpr int64_t kConfigFlags = 20'000;  // A flag counts once for each 64 bytes.
inline constexpr int64_t kAllFlags = 500'000;    // Of all configs, and of all platforms.
inline constexpr size_t kBuildPlatforms = 1000;
inline constexpr size_t kTargetConfigurations = 32;  // That transitions give one target.
inline constexpr int64_t kCombinations = 500'000;    // Of the keys of selects.
inline constexpr int64_t kQuestionSteps = 30'000'000;
inline constexpr size_t kFindings = 10'000;  // Of one rule, and the uses of --config in one file.
inline constexpr size_t kShownFindings = 500;
inline constexpr int kBaselineEntries = 250'000;  // More than all rules together report.

// A CMake project.
inline constexpr size_t kCmakeProjects = 16;      // That lint reads in one workspace.
inline constexpr size_t kCmakeWords = 1'000'000;  // Of one file.
inline constexpr size_t kCmakeNesting = 200;      // Of blocks, and of a condition.
inline constexpr int kCmakeReferenceDepth = 32;
inline constexpr int kCmakeRunDepth = 300;
inline constexpr int kCmakeRecursion = 4;
inline constexpr int64_t kCmakeSteps = 10'000'000;
inline constexpr int64_t kCmakeStatementSteps = 50'000;  // Of one that can only compute.
inline constexpr size_t kCmakeOptions = 5000;
inline constexpr size_t kCmakeItems = 100'000;
inline constexpr size_t kCmakeVariants = 32;
inline constexpr size_t kCmakeTextBytes = 64 << 10;
inline constexpr int64_t kDiagramSteps = 5'000'000;
inline constexpr int kDiagramHeight = 1000;

}  // namespace tfconfig::caps
