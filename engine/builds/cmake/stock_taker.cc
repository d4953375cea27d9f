#include "engine/builds/cmake/stock_taker.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/words.h"
#include "engine/builds/cmake/shapes.h"
#include "engine/builds/cmake/vocabulary.h"

namespace tfconfig::cmake {
namespace {

bool MayWriteFiles(string_view command) {
  constexpr string_view kCommands[] = {"add_custom_command",
                                       "add_custom_target",
                                       "create_test_sourcelist",
                                       "exec_program",
                                       "execute_process",
                                       "file",
                                       "set_property",
                                       "set_source_files_properties",
                                       "write_file"};
  return Contains(kCommands, command);
}

// It may stand for any number of arguments.
bool IsOfUnknownLength(const Argument& argument) {
  return !argument.is_quoted && std::ranges::any_of(argument.value, [&](const Item& item) {
    return !IsKnown(item.text) || (argument.value.size() > 1 && !item.is_alone);
  });
}

// For $<$<BOOL:ON>:text> its text, and for $<$<BOOL:OFF>:text> none.
std::optional<std::string> SwitchedText(string_view text) {
  if (!absl::ConsumePrefix(&text, "$<$<BOOL:") || !absl::ConsumeSuffix(&text, ">"))
    return std::nullopt;
  const std::pair<string_view, string_view> parts = absl::StrSplit(text, absl::MaxSplits(">:", 1));
  const std::optional<bool> is_on = IsKnown(parts.first) ? AsConstant(parts.first) : std::nullopt;
  if (!is_on || parts.second.find_first_of("<>;") != string_view::npos) return std::nullopt;
  return std::string(*is_on ? parts.second : "");
}

// Works out the generator expressions that an option switches, and makes those unknown that span
// several arguments. Empty if there are none of either.
std::vector<Argument> WithPlainGenerators(std::span<const Argument> arguments) {
  std::vector<Argument> plain;
  int depth = 0;
  for (size_t i = 0; i < arguments.size(); ++i) {
    for (size_t j = 0; j < arguments[i].value.size(); ++j) {
      const std::string& text = arguments[i].value[j].text;
      const int before = depth;
      for (size_t at = depth > 0 ? 0 : text.find("$<"); at < text.size(); ++at)
        depth += text.compare(at, 2, "$<") == 0 ? 1 : (text[at] == '>' && depth > 0 ? -1 : 0);
      const bool is_whole = before == 0 && depth == 0;
      const std::optional<std::string> switched = is_whole ? SwitchedText(text) : std::nullopt;
      if (is_whole && !switched) continue;
      if (plain.empty()) plain.assign(arguments.begin(), arguments.end());
      plain[i].value[j].text = switched.value_or(UnknownText("a generator expression"));
    }
  }
  return plain;
}

bool HasForeignCode(const Inventory& inventory) {
  return std::ranges::any_of(inventory.suppliers, [](const Supplier& supplier) {
    return supplier.kind != Supplier::Kind::kModule;
  });
}

}  // namespace

void StockTaker::NoteCommand(const Site& site, Arguments arguments, const std::string& folder) {
  const std::string& name = site.command->name;
  inventory_.first_runs.try_emplace(site.command, site);
  folder_ = folder;
  if (name == "if" || name == "foreach" || name == "while") return;
  if (HasShape(name)) CheckShape(site, arguments);
  const bool builds = BearsOnTargets(name) || name.starts_with("add_") || name.starts_with("link_");
  const std::vector<Argument> plain =
      builds ? WithPlainGenerators(arguments) : std::vector<Argument>();
  if (!plain.empty()) arguments = plain;
  if (BearsOnTargets(name)) NoteTargetCommand(site, arguments);
  if (MayWriteFiles(name)) NoteWrites(site, arguments);
  if (name == "set" || name == "string") {
    NoteFlagVariable(site, arguments);
  } else if (name == "add_compile_options" || name == "target_compile_options" ||
             name == "add_definitions") {
    NoteFlags(site, arguments, FlagRole::kCompile);
  } else if (name.ends_with("link_options") || name.ends_with("link_libraries")) {
    NoteFlags(site, arguments, FlagRole::kLink);
    if (name.ends_with("libraries")) NoteFlags(site, arguments, FlagRole::kLibrary);
  } else if ((name == "configure_file" || name == "configure_package_config_file") &&
             arguments.size() > 1) {
    if (name != "configure_file") NoteCall(site);
    for (const Item& item : arguments[0].value)
      NoteFile(NamedFile::Kind::kTemplate, item.text,
               {site.command, site.caller, site.when & item.when});
    NoteWrites(site, arguments.subspan(1, 1));
  } else if ((name == "find_package" || name == "find_library") && !arguments.empty()) {
    if (name == "find_package" && !Contains(arguments, "CONFIG", &Argument::text))
      inventory_.modules.push_back({"Find" + arguments[0].text(), site});
    const bool is_plain =
        name == "find_library" ||
        (IsPlainPackage(arguments[0].text()) && !Contains(arguments, "CONFIG", &Argument::text));
    NoteSupplier(is_plain ? Supplier::Kind::kModule : Supplier::Kind::kPackage,
                 arguments[0].text());
  } else if (name == "cmake_language" || name == "subdirs") {
    NoteSupplier(Supplier::Kind::kAnything, "");
  } else if (!std::ranges::binary_search(BuiltInCommands(), name)) {
    NoteUnknownCommand(site, arguments);
  }
}

void StockTaker::NoteCall(const Site& site) {
  inventory_.first_runs.try_emplace(site.command, site);
  const Product& command = inventory_.commands[site.command->name];
  if (!site.when.Implies(command.is_made))
    inventory_.needs.push_back({Need::Kind::kCommand, site.command->name, site, command.is_made});
}

void StockTaker::NoteUnknownCommand(const Site& site, Arguments arguments) {
  const std::string& name = site.command->name;
  // That is how a command calls the one whose place it has taken.
  if (name[0] == '_' && inventory_.commands.contains(name.substr(1))) return;
  NoteCall(site);
  NoteWrites(site, arguments);
  if (name == "generate_export_header") inventory_.written_endings.insert("export.h");
  std::string words = name;
  for (size_t i = 0; i < arguments.size(); ++i) {
    inventory_.foreign_words.insert(arguments[i].text());
    if (i < 3) absl::StrAppend(&words, " ", arguments[i].text());
  }
  // After if(COMMAND), it does not run unless something has brought it.
  if (!inventory_.commands[name].is_found.is_false() && !HasForeignCode(inventory_)) return;
  if (ModuleOfCommand(name).empty() || name.starts_with("fetchcontent_") ||
      name.starts_with("externalproject_"))
    NoteSupplier(Supplier::Kind::kProject, std::move(words));
}

void StockTaker::NoteDefinition(const std::string& command, const Site& site) {
  Product& product = inventory_.commands[command];
  if (product.first.command == nullptr) product.first = site;
  product.is_made = diagram_.Untangled(product.is_made | site.when);
}

void StockTaker::NoteModule(const std::string& name, const Site& site) {
  const auto is_known = [](const Item& folder) { return IsKnown(folder.text); };
  inventory_.modules.push_back(
      {name, site,
       !HasForeignCode(inventory_) &&
           std::ranges::all_of(variables_.Peek("CMAKE_MODULE_PATH").items, is_known)});
  const std::vector<std::string> commands = CommandsOfModule(name);
  for (const std::string& command : commands) NoteDefinition(command, site);
  if (!commands.empty() || name == "GNUInstallDirs" || name == "CTest") return;
  const std::string subject(absl::StripPrefix(name, "Find"));
  const bool is_plain = IsPlainPackage(subject) || name == "CMakeParseArguments" || name == "CPack";
  NoteSupplier(is_plain ? Supplier::Kind::kModule : Supplier::Kind::kPackage, subject);
}

void StockTaker::NoteSupplier(Supplier::Kind kind, std::string name) {
  std::vector<Supplier>& all = inventory_.suppliers;
  if (all.empty() || all.back().name != name || all.back().when != variables_.guard)
    all.push_back({kind, std::move(name), variables_.guard});
}

Fact StockTaker::Exists(string_view test, const std::string& name) {
  Product& product = test == "TARGET" ? inventory_.targets[name]
                                      : inventory_.commands[absl::AsciiStrToLower(name)];
  const std::string question = absl::StrCat(test, " ", name);
  product.is_found = diagram_.Unknown(question, Readable(question));
  return product.is_made | product.is_found;
}

void StockTaker::NoteClause(const Site& site, Arguments arguments) {
  const bool is_first = inventory_.first_runs.try_emplace(site.command, site).second;
  const auto is_computed = [](const Word& word) {
    return word.kind == Word::Kind::kUnquoted && absl::StrContains(word.text, '$');
  };
  if (is_first || std::ranges::any_of(site.command->words, is_computed))
    CheckShape(site, arguments);
  const std::vector<Word>& words = site.command->words;
  for (size_t i = 0; is_first && i < words.size(); ++i) {
    const std::string name(words[i].text);
    if (!IsIdentifier(name) || words[i].kind != Word::Kind::kUnquoted ||
        absl::StrContains(TextOf(site.command->at), "DEFINED " + name))
      continue;
    const Fact is_unset =
        site.when & !variables_.Normal(name).is_set & !variables_.Cached(name).is_set;
    if (!is_unset.is_false())
      tests_while_unset_[name].push_back({site.command, site.caller, is_unset});
  }
}

void StockTaker::NoteOption(const std::string& name, const Location& declaration,
                            Fact is_on_by_default) {
  for (Site test : tests_while_unset_[name]) {
    test.when &= is_on_by_default;
    if (!test.when.is_false()) inventory_.early_reads.push_back({name, test, declaration});
  }
}

// An unquoted argument that is empty is no argument at all, so each that may be is also left out.
void StockTaker::CheckShape(const Site& site, Arguments arguments) {
  constexpr size_t kMostArguments = 60;
  if (arguments.size() > kMostArguments) return;
  const std::string& name = site.command->name;
  const auto fault_without = [&](size_t left_out) {
    std::vector<Token> tokens;
    for (size_t i = 0; i < arguments.size(); ++i) {
      if (i != left_out) tokens.push_back({arguments[i].text(), arguments[i].is_quoted});
    }
    return ShapeFault(name, tokens);
  };
  const auto is_certain = [&](const Argument& argument) {
    return argument.is_quoted || (argument.value.size() == 1 && IsKnown(argument.text()) &&
                                  site.when.Implies(argument.value[0].when));
  };
  constexpr char kQuote[] = "an unquoted variable that is empty is no argument: put it in quotes";
  if (std::optional<std::string> fault = fault_without(arguments.size())) {
    if (std::ranges::all_of(arguments, is_certain)) {
      inventory_.malformed.push_back(
          {site, Fact::Constant(true), *std::move(fault),
           arguments.size() < site.command->words.size() ? kQuote : "",
           name != "list" || arguments.size() < 2 || arguments[0].text() != "APPEND"});
    }
    return;
  }
  const bool is_condition = name.ends_with("if");
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (is_certain(arguments[i])) continue;
    // One more word would mend a list, but hardly a condition.
    const auto may_fill_in = [&](const Argument& other) {
      return &other != &arguments[i] &&
             (is_condition ? !is_certain(other) && other.text() == arguments[i].text()
                           : IsOfUnknownLength(other) || !is_certain(other));
    };
    std::optional<std::string> fault = fault_without(i);
    if (!fault || std::ranges::any_of(arguments, may_fill_in)) continue;
    Fact is_empty = Fact::Constant(true);
    for (const Item& item : arguments[i].value) {
      const std::string variable = SourceOfUnknown(item.text);
      is_empty &= item.text == UnknownText(variable) ? !(item.when & variables_.IsGiven(variable))
                                                     : !item.when;
    }
    if (!(site.when & is_empty).is_false())
      inventory_.malformed.push_back({site, is_empty, *std::move(fault), kQuote});
  }
}

void StockTaker::NoteFile(NamedFile::Kind kind, const std::string& path, const Site& site,
                          const std::string& target) {
  if (IsKnown(path) && !path.empty() && !site.when.is_false())
    inventory_.files.push_back({kind, path, folder_, site, target});
}

void StockTaker::NoteWritten(string_view text, Fact when) {
  for (string_view word : absl::StrSplit(text, absl::ByAnyChar(" =;"), absl::SkipEmpty())) {
    word = absl::StripSuffix(word, "/");
    const string_view name = word.substr(word.rfind('/') + 1);
    if (IsKnown(name)) {
      // With several writers it is taken to be always there.
      const auto [known, is_new] = inventory_.written_names.try_emplace(name, when);
      if (known->second != when) known->second = Fact::Constant(true);
    } else if (const string_view ending = KnownEnd(name); !ending.empty()) {
      inventory_.written_endings.emplace(ending);
    }
  }
}

void StockTaker::NoteGlob(const Site& site, Arguments arguments) {
  bool is_known = arguments.size() > 2;
  for (size_t i = 2; i < arguments.size(); ++i) {
    std::string pattern = arguments[i].text();
    is_known &= IsKnown(pattern) && pattern.find_first_of("[?") == std::string::npos;
    if (arguments[0].text() == "GLOB_RECURSE") pattern.insert(pattern.rfind('/') + 1, "**/");
    inventory_.globs.push_back({NamedFile::Kind::kSource, std::move(pattern), folder_, site});
  }
  if (is_known) glob_results_.insert(arguments[1].text());
}

void StockTaker::NoteWrites(const Site& site, Arguments arguments) {
  const std::string& name = site.command->name;
  if (name.starts_with("set_") && !Contains(arguments, "GENERATED", &Argument::text)) return;
  if (name == "file" && !arguments.empty() && arguments[0].text().starts_with("GLOB"))
    return NoteGlob(site, arguments);
  for (const Argument& argument : arguments) {
    for (const Item& item : argument.value) NoteWritten(item.text, site.when);
  }
}

void StockTaker::NoteFlags(const Site& site, Arguments arguments, FlagRole role) {
  for (const Argument& argument : arguments) {
    for (const Item& item : argument.value) {
      if (absl::StrContains(item.text, "$<") || absl::StrContains(item.text, '>')) continue;
      for (const string_view flag : absl::StrSplit(item.text, absl::ByAnyChar(" ;"))) {
        const FlagLimit* limit = IsKnown(flag) ? LimitOf(flag, role) : nullptr;
        if (limit == nullptr) continue;
        inventory_.flags.push_back(
            {std::string(flag), limit, {site.command, site.caller, site.when & item.when}});
      }
    }
  }
}

void StockTaker::NoteFlagVariable(const Site& site, Arguments arguments) {
  if (site.command->name == "string") {
    if (arguments.empty() || arguments[0].text() != "APPEND") return;
    arguments = arguments.subspan(1);
  }
  const std::string name = arguments.empty() ? "" : arguments[0].text();
  if (name == "CMAKE_C_FLAGS" || name == "CMAKE_CXX_FLAGS")
    NoteFlags(site, arguments.subspan(1), FlagRole::kCompile);
}

}  // namespace tfconfig::cmake
