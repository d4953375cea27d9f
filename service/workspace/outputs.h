// The committed outputs: what is in the workspace, and what the catalogue makes of it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "emitters/region.h"
#include "service/workspace/project.h"

namespace tfconfig {

struct OutputFile {
  enum class Form {
    kMissing,  // Or empty.
    kForeign,  // Written by hand, and without markers.
    kWhole,
    kRegions,
  };

  std::string path;
  std::vector<const Output*> outputs;  // Several can share a file, each in a region.
  Form form = Form::kMissing;
  bool exists = false;
  std::unique_ptr<SourceFile> source;  // What is there, or the frame of a new file; else null.
  std::vector<Region> regions;

  // Whether `generate` has ever filled it.
  bool WasGenerated() const;

  // The release of tfconfig that wrote it, if that is later than this one. Else empty.
  std::string NewerRelease() const;
};

// This release can neither judge nor replace such a file.
bool ReportIfNewer(const OutputFile& file, Severity severity, Diagnostics& diagnostics);

// If another catalogue of the workspace generated the file, says that it is replaced or would be.
void ReportIfOfOtherCatalogue(const Project& project, const OutputFile& file, Severity severity,
                              Diagnostics& diagnostics);

// Reports files that cannot be read, and markers that do not fit the catalogue's outputs.
std::vector<OutputFile> ReadOutputFiles(const Project& project, Diagnostics& diagnostics);

// The modules that the generated targets use and MODULE.bazel does not name, each with a version.
std::vector<std::pair<std::string, std::string>> MissingModules(const Project& project);

// The text of one output, as it would stand in that file.
std::string EmitOutput(const Project& project, const Emitter& emitter, const OutputFile* file);

// The whole file. It keeps its line ends, and every byte outside its regions. Reports generated
// names that the hand-written part defines too.
Revision Revise(const Project& project, const OutputFile& file, Diagnostics& diagnostics);

// Adds an error of the rule "stale-output" at the first line that differs.
void ReportStale(const Revision& revision, Diagnostics& diagnostics);

// What `check` says: an error for each stale output, and a note of those never generated.
void CheckFreshness(const Project& project, const std::vector<OutputFile>& files,
                    api::Report& report, Diagnostics& diagnostics);

}  // namespace tfconfig
