// Ctrl-C and SIGTERM, as something to wait for.
#pragma once

namespace tfconfig {

// Keeps them from ending the process. Call it before any thread starts.
void HoldStopSignals();

// Returns when one comes. A second one then ends the process at once.
void WaitForStopSignal();

}  // namespace tfconfig
