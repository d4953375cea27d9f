#include "service/server/http/crowd.h"

#include <utility>

#include "engine/base/caps.h"

namespace tfconfig::http {
namespace {

using Clock = std::chrono::steady_clock;

// A client that has had less time than this is not yet slow.
constexpr std::chrono::seconds kGrace(1);

bool IsWaitedFor(const Crowd::Member& member) {
  return member.drop && member.phase != Crowd::Phase::kBeingAnswered;
}

}  // namespace

Crowd::Seat Crowd::Admit(std::function<void()> drop) {
  for (auto member = members_.begin(); member != members_.end() && open_ >= caps::kConnections;
       ++member) {
    if (IsWaitedFor(*member)) Drop(*member);
  }
  ++open_;
  return members_.insert(members_.end(), {.drop = std::move(drop), .since = Clock::now()});
}

void Crowd::Leave(Seat seat) {
  if (seat->drop) --open_;
  bytes_ -= seat->bytes;
  members_.erase(seat);
}

void Crowd::Enter(Seat seat, Phase phase) {
  seat->phase = phase;
  seat->since = Clock::now();
  members_.splice(members_.end(), members_, seat);
}

bool Crowd::Hold(Seat seat, size_t bytes) {
  bytes_ -= std::exchange(seat->bytes, bytes);
  bytes_ += bytes;
  for (auto member = members_.begin(); member != members_.end() && bytes_ > caps::kHeldBytes;
       ++member) {
    const bool is_slow = IsWaitedFor(*member) && Clock::now() - member->since > kGrace;
    if (member != seat && is_slow && member->bytes > 0) Drop(*member);
  }
  return bytes == 0 || bytes_ <= caps::kHeldBytes;
}

void Crowd::DropIdle() {
  for (Member& member : members_) {
    if (member.drop && member.phase == Phase::kAsking) Drop(member);
  }
}

void Crowd::Drop(Member& member) {
  --open_;
  bytes_ -= std::exchange(member.bytes, 0);
  std::exchange(member.drop, nullptr)();
}

}  // namespace tfconfig::http
