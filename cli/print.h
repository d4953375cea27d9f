// The text form of the parts that reports share.
#pragma once

#include <vector>

#include "cli/terminal.h"
#include "service/api/report.pb.h"

namespace tfconfig {

void PrintDiagnostic(const api::Diagnostic& diagnostic, Terminal& terminal);

// The reasons and the fixes, without the message.
void PrintReasonsAndFixes(const api::Refusal& refusal, Terminal& terminal);

void PrintSteps(const google::protobuf::RepeatedPtrField<api::Step>& steps, string_view indent,
                Terminal& terminal);

// Name, state and reason, as a row for Terminal::Table.
std::vector<Styled> FeatureRow(const api::Feature& feature);

// The same for a setting: name, value and where that came from.
std::vector<Styled> SettingRow(const api::Setting& setting);

// "tensorflow on linux_x86_64".
std::string Title(const api::Report& report);

// A line for each file that was created, updated or deleted. Returns how many there were.
int PrintWrittenFiles(const api::Report& report, Terminal& terminal);

}  // namespace tfconfig
