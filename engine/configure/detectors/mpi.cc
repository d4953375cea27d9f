#include "engine/configure/detectors/library.h"

namespace tfconfig {
namespace {

// Debian and Fedora keep the headers in a folder for each implementation.
std::optional<Detection> ExamineMpi(Inquiry& inquiry, const std::string& home) {
  const std::string header = inquiry.FirstMatch(
      {home}, {"include/mpi.h", "include/*-linux-gnu/mpi/mpi.h", "../../include/*mpi*-*/mpi.h"});
  if (header.empty()) return inquiry.Miss(home, "has no include/mpi.h");
  std::string library = LibraryIn(inquiry, home, "mpi", "");
  if (library.empty()) library = inquiry.FirstMatch({home}, {"lib32/libmpi.so"});
  if (library.empty()) return inquiry.Miss(home, "has no library mpi in lib, lib64 or lib32");
  const std::string include = ParentPath(header);
  const bool is_open_mpi = inquiry.IsFile(JoinPath(include, "mpi_portable_platform.h"));
  return Detection{
      home,
      "",
      {{"include", include}, {"library", library}, {"kind", is_open_mpi ? "openmpi" : "mpich"}}};
}

std::optional<Detection> FindMpi(Inquiry& inquiry) {
  if (!inquiry.named().empty()) return ExamineMpi(inquiry, inquiry.named());
  std::vector<Candidate> homes;
  for (const std::string launcher : {"mpirun", "mpiexec"}) {
    for (const Candidate& found : inquiry.OnPath(launcher)) {
      homes.push_back({JoinPath(found.path, "../.."), absl::StrCat("by ", launcher, " on PATH")});
    }
  }
  return inquiry.First(homes, ExamineMpi);
}

}  // namespace

extern const Detector kMpi = {
    .name = "mpi",
    .subject = "MPI",
    .facts = {"include", "library", "kind"},
    .cmake = {{"MPI_HOME", "${value}"}},
    .find = FindMpi,
};

}  // namespace tfconfig
