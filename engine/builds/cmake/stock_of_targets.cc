// The commands that make, change and install targets. stock_taker.cc has the rest of the class.
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/base/words.h"
#include "engine/builds/cmake/stock_taker.h"

namespace tfconfig::cmake {
namespace {

bool IsKeyword(const Argument& argument) {
  const std::string text = argument.text();
  return IsIdentifier(text) && text == absl::AsciiStrToUpper(text);
}

// What follows the keyword, up to the next one.
std::span<const Argument> After(std::span<const Argument> arguments, string_view keyword) {
  auto first = std::ranges::find(arguments, keyword, &Argument::text);
  if (first == arguments.end()) return {};
  ++first;
  return {first, std::find_if(first, arguments.end(), IsKeyword)};
}

Site SiteOf(const Item& item, const Site& site) {
  return {site.command, site.caller, site.when & item.when};
}

// The x of each $<TARGET_FILE:x> and its like. One inside another expression may never be asked
// for.
std::vector<std::string> TargetsInGenerators(string_view text) {
  constexpr string_view kStarts[] = {"$<TARGET_FILE", "$<TARGET_LINKER_FILE",
                                     "$<TARGET_OBJECTS:", "$<TARGET_SONAME_FILE"};
  std::vector<std::string> targets;
  for (size_t at = 0, depth = 0; at < text.size(); ++at) {
    const string_view rest = text.substr(at);
    if (rest[0] == '>' && depth > 0) --depth;
    if (!absl::StartsWith(rest, "$<") || depth++ > 0) continue;
    const size_t start = rest.find(':') + 1;
    if (std::ranges::any_of(kStarts, [&](string_view one) { return absl::StartsWith(rest, one); }))
      targets.emplace_back(rest.substr(start, rest.find('>') - start));
  }
  return targets;
}

}  // namespace

bool StockTaker::BearsOnTargets(string_view command) {
  constexpr string_view kCommands[] = {"add_custom_command",
                                       "add_custom_target",
                                       "add_dependencies",
                                       "add_executable",
                                       "add_library",
                                       "add_test",
                                       "export",
                                       "get_target_property",
                                       "install",
                                       "set_property",
                                       "set_target_properties"};
  return absl::StartsWith(command, "target_") || Contains(kCommands, command);
}

void StockTaker::NoteTargetCommand(const Site& site, Arguments arguments) {
  if (arguments.empty()) return;
  const std::string& name = site.command->name;
  for (const Argument& argument : arguments) {
    for (const Item& item : argument.value) {
      for (std::string& target : TargetsInGenerators(item.text))
        AddNeeds(Need::Kind::kDependency, SiteOf(item, site), {{{Plain(std::move(target))}}});
    }
  }
  if (name == "add_library" || name == "add_executable" || name == "add_custom_target") {
    AddTarget(site, arguments);
  } else if (name.starts_with("target_")) {
    ChangeTarget(site, arguments);
  } else if (name == "add_dependencies") {
    AddNeeds(Need::Kind::kTarget, site, arguments.first(1));
    AddNeeds(Need::Kind::kDependency, site, arguments.subspan(1));
  } else if (name == "set_target_properties") {
    AddNeeds(Need::Kind::kTarget, site,
             {arguments.begin(), std::find_if(arguments.begin(), arguments.end(), IsKeyword)});
  } else if (name == "get_target_property" && arguments.size() == 3) {
    AddNeeds(Need::Kind::kTarget, site, arguments.subspan(1, 1));
  } else if (name == "install" || name == "export") {
    Install(site, arguments);
  } else if (arguments[0].text() == "TARGET") {
    AddNeeds(Need::Kind::kTarget, site, After(arguments, "TARGET"));
  }
}

void StockTaker::AddNeeds(Need::Kind kind, const Site& site, Arguments names) {
  for (const Argument& argument : names) {
    for (const Item& item : argument.value) {
      if (!IsWord(item.text, "-.+:") || item.text[0] == '-') continue;
      const Product& product = kind == Need::Kind::kExportSet ? inventory_.export_sets[item.text]
                                                              : inventory_.targets[item.text];
      const Site use = SiteOf(item, site);
      const bool is_built_here =
          kind == Need::Kind::kTarget && (site.command->name == "install" ||
                                          Contains(site.command->words, "PRIVATE", &Word::text) ||
                                          Contains(site.command->words, "PUBLIC", &Word::text));
      if (!use.when.Implies(product.is_made))
        inventory_.needs.push_back({kind, item.text, use, product.is_made, is_built_here});
    }
  }
}

void StockTaker::AddTarget(const Site& site, Arguments arguments) {
  const Arguments rest = arguments.subspan(1);
  const auto where = [&](string_view keyword) {
    Fact has_it;
    for (const Argument& argument : rest.first(std::min<size_t>(rest.size(), 2))) {
      for (const Item& item : argument.value) {
        if (item.text == keyword) has_it |= item.when;
      }
    }
    return has_it;
  };
  const bool is_own = where("ALIAS").is_false() && where("IMPORTED").is_false();
  if (!where("ALIAS").is_false()) AddNeeds(Need::Kind::kTarget, site, rest.subspan(1));
  for (const Item& name : arguments[0].value) {
    if (!IsKnown(name.text)) {
      NoteSupplier(Supplier::Kind::kTarget, name.text);
      continue;
    }
    Target& target = inventory_.targets[name.text];
    const Site here = SiteOf(name, site);
    // An imported target is seen only below its folder, so another may have its name.
    if (is_own && target.is_own && target.first.command != site.command &&
        !(here.when & target.is_made).is_false()) {
      inventory_.malformed.push_back(
          {here, target.is_made, absl::StrCat("the target ", name.text, " is made twice"),
           absl::StrCat("it is also made at ", FileAndLine(target.first.command->at.location()))});
    }
    target.is_own = is_own && (target.is_own || target.first.command == nullptr);
    if (target.first.command == nullptr) target.first = here;
    target.is_alias = !where("ALIAS").is_false();
    target.folder = folder_;
    target.is_made = diagram_.Untangled(target.is_made | here.when);
    target.is_interface |= here.when & where("INTERFACE");
  }
  if (is_own && site.command->name != "add_custom_target") AddSources(site, arguments[0], rest);
}

void StockTaker::AddSources(const Site& site, const Argument& owner, Arguments sources) {
  Target& target = inventory_.targets[owner.text()];
  for (const Argument& argument : sources) {
    // Paths in a file set are relative to its base, and may be generated later.
    if (argument.text() == "FILE_SET") return;
    for (const Item& item : argument.value) {
      if (item.text.starts_with("$<TARGET_OBJECTS:")) continue;
      if (!IsKnown(item.text) || absl::StrContains(item.text, "$<") ||
          absl::StrContains(item.text, ';')) {
        target.has_unknown_sources |= !glob_results_.contains(SourceOfUnknown(item.text));
      } else if (absl::StrContains(item.text, '.')) {
        NoteFile(NamedFile::Kind::kSource, item.text, SiteOf(item, site), owner.text());
      }
    }
  }
}

void StockTaker::ChangeTarget(const Site& site, Arguments arguments) {
  const Arguments rest = arguments.subspan(1);
  AddNeeds(Need::Kind::kTarget, site, arguments.first(1));
  const std::string variable = SourceOfUnknown(arguments[0].text());
  if (arguments[0].text() == UnknownText(variable) && IsIdentifier(variable) &&
      site.command->name == "target_link_libraries")
    inventory_.malformed.push_back(
        {site, !variables_.IsGiven(variable),
         absl::StrCat("nothing sets ", variable, ", so this names no target"), ""});
  if (site.command->name == "target_sources") AddSources(site, arguments[0], rest);
  if (site.command->name == "target_link_libraries") {
    bool is_passed_on = false;
    for (const Argument& library : rest) {
      if (IsKeyword(library)) {
        is_passed_on = library.text() == "INTERFACE";
        continue;
      }
      const size_t before = inventory_.needs.size();
      AddNeeds(Need::Kind::kLibrary, site, {&library, 1});
      for (Need& need : std::span(inventory_.needs).subspan(before))
        need.is_passed_on = is_passed_on;
      for (const Item& item : library.value)
        inventory_.links.emplace_back(item.text, SiteOf(item, site));
    }
  }
  if (arguments[0].value.size() == 1 && IsKnown(arguments[0].text()) && !rest.empty())
    CheckScopes(site, arguments[0].text(), inventory_.targets[arguments[0].text()], rest);
}

void StockTaker::CheckScopes(const Site& site, const std::string& name, Target& target,
                             Arguments rest) {
  const std::string scope = rest[0].text();
  if (!IsKnown(scope) || !target.is_own || rest[0].value.empty()) return;
  const Site here = SiteOf(rest[0].value[0], site);
  const auto refuse = [&](Fact is_wrong, std::string message, std::string help) {
    if (!(here.when & is_wrong).is_false())
      inventory_.malformed.push_back({here, is_wrong, std::move(message), std::move(help)});
  };
  const bool is_link = site.command->name == "target_link_libraries";
  const bool is_for_itself = scope == "PUBLIC" || scope == "PRIVATE";
  if (is_for_itself && site.command->name != "target_sources" && rest.size() > 1 &&
      IsKnown(rest[1].text()) && !IsKeyword(rest[1]) && !rest[1].value.empty()) {
    refuse(target.is_interface & rest[1].value[0].when,
           absl::StrCat(name, " is an INTERFACE library, which takes nothing as ", scope),
           "write INTERFACE where it is one");
  }
  if (!is_link || scope.starts_with("LINK_")) return;
  const bool has_keyword = is_for_itself || scope == "INTERFACE";
  // CMake notes the form only when it is given a library.
  const Arguments libraries = rest.subspan(has_keyword ? 1 : 0);
  if (libraries.empty() || libraries[0].value.empty() || !IsKnown(libraries[0].text())) return;
  const Fact links = libraries[0].value[0].when;
  refuse(links & (has_keyword ? target.links_without_keyword : target.links_with_keyword),
         absl::StrCat(name, " is linked both with and without PUBLIC, PRIVATE or INTERFACE"),
         "use one of those words in each of its target_link_libraries()");
  Fact& form = has_keyword ? target.links_with_keyword : target.links_without_keyword;
  form = diagram_.Untangled(form | (here.when & links));
}

void StockTaker::Install(const Site& site, Arguments arguments) {
  const std::string form = arguments[0].text();
  const Arguments named = After(arguments, form);
  if (form == "EXPORT" && arguments.size() > 1)
    return AddNeeds(Need::Kind::kExportSet, site, arguments.subspan(1, 1));
  if ((form == "FILES" || form == "PROGRAMS") &&
      !Contains(arguments, "OPTIONAL", &Argument::text)) {
    for (const Argument& argument : named) {
      for (const Item& item : argument.value) {
        if (item.text.find_first_of("$;") == std::string::npos)
          NoteFile(NamedFile::Kind::kInstalled, item.text, SiteOf(item, site));
      }
    }
  }
  if (form != "TARGETS") return;
  AddNeeds(Need::Kind::kTarget, site, named);
  // A variable may hold both the keyword and the name.
  bool is_next = false;
  for (const Argument& argument : arguments) {
    const bool is_name = std::exchange(is_next, false);
    for (const Item& item : argument.value) {
      if (!IsKnown(item.text) && is_name) inventory_.has_unknown_export_set |= site.when;
      if (item.text == "EXPORT") {
        is_next = true;
      } else if (is_name || is_next) {
        Product& set = inventory_.export_sets[item.text];
        if (set.first.command == nullptr) set.first = site;
        set.is_made = diagram_.Untangled(set.is_made | (site.when & item.when));
      }
    }
  }
}

}  // namespace tfconfig::cmake
