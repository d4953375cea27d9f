// A folder of symbolic links that shows an installation in the layout that a build rule expects.
#pragma once

#include <string>
#include <vector>

#include "engine/configure/detectors/inquiry.h"

namespace tfconfig {

class LinkFolder {
 public:
  // `fact` is to name it.
  LinkFolder(const Inquiry& inquiry, std::string fact);

  void Add(const std::string& name, const std::string& target);

  // A link in the folder `name` for each thing in `source`, unless it has one of that name.
  void AddEntries(const std::string& name, const std::string& source);

  // One folder with what is in all of `sources`, of which the first wins. Empty ones are skipped.
  void Merge(const std::string& name, const std::vector<std::string>& sources);

  // Gives the detection the fact and the links. Windows lets only administrators make links.
  void Offer(Detection& detection) const;

 private:
  const Inquiry& inquiry_;
  std::string fact_;
  std::string path_;
  Links links_;
};

// Whether the folder has something of the same name as `file`. True if `file` is empty.
bool Shows(const Inquiry& inquiry, const std::string& folder, const std::string& file);

}  // namespace tfconfig
