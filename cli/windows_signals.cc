#ifdef _WIN32

#include <windows.h>

#include "cli/signals.h"

namespace tfconfig {
namespace {

HANDLE StopEvent() {
  static const HANDLE kEvent = CreateEventW(nullptr, TRUE, FALSE, nullptr);
  return kEvent;
}

BOOL WINAPI OnStop(DWORD /*kind*/) { return SetEvent(StopEvent()); }

}  // namespace

void HoldStopSignals() { SetConsoleCtrlHandler(OnStop, TRUE); }

void WaitForStopSignal() {
  WaitForSingleObject(StopEvent(), INFINITE);
  SetConsoleCtrlHandler(OnStop, FALSE);
}

}  // namespace tfconfig

#endif
