// A detector's view of the machine during one search, and the record of that search.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/base/path.h"
#include "engine/base/version_text.h"
#include "engine/configure/detection.h"
#include "engine/configure/detectors/trust.h"
#include "engine/host/host.h"

namespace tfconfig {

// A place to try, and how the search came to it.
struct Candidate {
  std::string path;
  std::string how;
};

struct SearchRecord {
  std::vector<std::string> tried;  // Each place, and why it would not do.
  std::string wrong_variable;      // One that the detector reads itself, and that leads nowhere.
  std::vector<std::string> warnings;
  std::vector<std::string> notes;
  bool rules_out_default = false;
  bool has_refused = false;  // A program was there, but was not to be run.
};

class Inquiry {
 public:
  using Examine = std::optional<Detection> (*)(Inquiry&, const std::string& path);

  Inquiry(const Host& host, std::string workspace, Trust trust, const Query& query)
      : host_(host), workspace_(std::move(workspace)), trust_(std::move(trust)), query_(query) {}

  const Host& host() const { return host_; }
  const std::string& workspace() const { return workspace_; }
  const Trust& trust() const { return trust_; }
  const Query& query() const { return query_; }
  const std::string& named() const { return query_.named; }
  const SearchRecord& record() const { return record_; }

  // These are empty for what is not set.
  std::string Input(const std::string& name) const;
  std::vector<std::string> InputList(const std::string& name) const;
  std::string BasisFact(const std::string& name) const;
  std::string PathIn(const std::string& variable) const;
  std::string Text(const std::string& path) const;

  bool IsFolder(const std::string& path) const;
  bool IsFile(const std::string& path) const;

  // What exists at `pattern` below `base`. Its parts may have wildcards. Newest version first.
  std::vector<std::string> Matches(const std::string& base, string_view pattern) const;

  // The first of these below any of the bases. Empty if there is none.
  std::string FirstMatch(const std::vector<std::string>& bases,
                         std::initializer_list<string_view> patterns) const;

  // The program on PATH, as a list of one or none.
  std::vector<Candidate> OnPath(string_view name);

  // What a program prints, on both streams. Empty, with the cause recorded, if it fails. Give
  // `names` if a value chose the file's name. It runs in its own folder, unless another is given.
  std::optional<std::string> Output(Invocation invocation, Names names = {});

  // False if it could not start, or had to be stopped.
  bool last_program_ended() const { return last_program_ended_; }

  // The first that `examine` accepts.
  std::optional<Detection> First(const std::vector<Candidate>& candidates, Examine examine);

  // For a variable that is set: what it leads to is the answer, or there is none.
  std::optional<Detection> Through(const std::string& variable, const std::string& path,
                                   Examine examine);

  std::nullopt_t Miss(string_view place, string_view cause);
  // The same, where the default would not do either.
  std::nullopt_t RuleOut(string_view place, string_view cause) {
    record_.rules_out_default = true;
    return Miss(place, cause);
  }
  void Warn(std::string message) { record_.warnings.push_back(std::move(message)); }
  void Note(std::string message) { record_.notes.push_back(std::move(message)); }

 private:
  const Host& host_;
  std::string workspace_;
  Trust trust_;
  const Query& query_;
  SearchRecord record_;
  bool last_program_ended_ = false;
};

// The value of `#define NAME`, if that is a number or the name of one. Else empty.
std::string MacroValue(string_view header, string_view name);

// The values of the macros joined by dots, up to the first that is missing.
std::string VersionInMacros(string_view header, const std::vector<std::string>& names);

}  // namespace tfconfig
