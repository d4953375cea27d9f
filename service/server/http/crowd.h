// The open connections, and who must go when there are too many or they hold too much. That is
// whoever has kept the server waiting longest, so slow clients cannot keep others out.
#pragma once

#include <chrono>
#include <functional>
#include <list>

namespace tfconfig::http {

// For one thread.
class Crowd {
 public:
  enum class Phase { kAsking, kBeingAnswered, kTakingAnswer };

  struct Member {
    std::function<void()> drop;  // Closes it. It leaves later.
    Phase phase = Phase::kAsking;
    std::chrono::steady_clock::time_point since;
    size_t bytes = 0;
  };
  using Seat = std::list<Member>::iterator;

  Seat Admit(std::function<void()> drop);
  void Leave(Seat seat);

  void Enter(Seat seat, Phase phase);

  // Notes what it now holds. False if that is more than there is room for.
  bool Hold(Seat seat, size_t bytes);

  // Drops those that have no whole request under way.
  void DropIdle();

 private:
  void Drop(Member& member);

  std::list<Member> members_;  // By `since`.
  size_t open_ = 0;
  size_t bytes_ = 0;
};

}  // namespace tfconfig::http
