#include "engine/builds/cmake/vocabulary.h"

#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/base/words.h"
#include "engine/builds/cmake/machine.h"

namespace tfconfig::cmake {
namespace {

std::vector<std::string> NamesIn(string_view text) { return absl::StrSplit(text, ' '); }

// A command's own module comes before those that include that one.
constexpr std::pair<string_view, string_view> kModules[] = {
    {"GoogleTest", "gtest_add_tests gtest_discover_tests"},
    {"CMakeDependentOption", "cmake_dependent_option"},
    {"FetchContent",
     "fetchcontent_declare fetchcontent_makeavailable fetchcontent_populate "
     "fetchcontent_getproperties"},
    {"ExternalProject",
     "externalproject_add externalproject_get_property externalproject_add_step"},
    {"CMakePackageConfigHelpers", "configure_package_config_file write_basic_package_version_file"},
    {"GenerateExportHeader", "generate_export_header"},
    {"FeatureSummary", "feature_summary add_feature_info set_package_properties"},
    {"CMakePushCheckState", "cmake_push_check_state cmake_pop_check_state cmake_reset_check_state"},
    {"CheckCSourceCompiles", "check_c_source_compiles"},
    {"CheckCXXSourceCompiles", "check_cxx_source_compiles"},
    {"CheckCSourceRuns", "check_c_source_runs"},
    {"CheckCXXSourceRuns", "check_cxx_source_runs"},
    {"CheckIncludeFile", "check_include_file"},
    {"CheckIncludeFileCXX", "check_include_file_cxx"},
    {"CheckIncludeFiles", "check_include_files"},
    {"CheckSymbolExists", "check_symbol_exists"},
    {"CheckCXXSymbolExists", "check_cxx_symbol_exists"},
    {"CheckFunctionExists", "check_function_exists"},
    {"CheckLibraryExists", "check_library_exists"},
    {"CheckLinkerFlag", "check_linker_flag"},
    {"CheckIPOSupported", "check_ipo_supported"},
    {"CheckLanguage", "check_language"},
    {"CheckCCompilerFlag", "check_c_compiler_flag check_c_source_compiles"},
    {"CheckCXXCompilerFlag", "check_cxx_compiler_flag check_cxx_source_compiles"},
    {"CheckTypeSize", "check_type_size check_include_file check_include_file_cxx"},
    {"CheckStructHasMember",
     "check_struct_has_member check_c_source_compiles check_cxx_source_compiles"},
    {"TestBigEndian", "test_big_endian check_type_size check_include_file check_include_file_cxx"},
    {"GenerateExportHeader",
     "check_c_compiler_flag check_cxx_compiler_flag check_c_source_compiles "
     "check_cxx_source_compiles"},
};

bool EndsAsResultOfPackage(string_view variable) {
  static const std::vector<std::string> endings = NamesIn(
      "_FOUND _DIR _DIRS _LIBRARY _LIBRARIES _LIBS _EXECUTABLE _VERSION _MAJOR _MINOR _PATCH "
      "_TWEAK _STRING _CFLAGS _LDFLAGS _POPULATED _ROOT");
  return std::ranges::any_of(endings,
                             [&](const std::string& end) { return absl::EndsWith(variable, end); });
}

}  // namespace

const std::vector<std::string>& BuiltInCommands() {
  static const std::vector<std::string> names = NamesIn(
      "add_compile_definitions add_compile_options add_custom_command add_custom_target "
      "add_definitions add_dependencies add_executable add_library add_link_options "
      "add_subdirectory add_test aux_source_directory block break build_command build_name "
      "cmake_file_api cmake_host_system_information cmake_instrumentation cmake_language "
      "cmake_minimum_required cmake_parse_arguments cmake_path cmake_pkg_config cmake_policy "
      "configure_file continue create_test_sourcelist define_property else elseif enable_language "
      "enable_testing endblock endforeach endfunction endif endmacro endwhile exec_program "
      "execute_process export export_library_dependencies file find_file find_library "
      "find_package find_path find_program fltk_wrap_ui foreach function get_cmake_property "
      "get_directory_property get_filename_component get_property get_source_file_property "
      "get_target_property get_test_property if include include_directories "
      "include_external_msproject include_guard include_regular_expression install install_files "
      "install_programs install_targets link_directories link_libraries list load_cache "
      "load_command macro make_directory mark_as_advanced math message option "
      "output_required_files project qt_wrap_cpp qt_wrap_ui remove remove_definitions return "
      "separate_arguments set set_directory_properties set_property set_source_files_properties "
      "set_target_properties set_tests_properties site_name source_group string subdir_depends "
      "subdirs target_compile_definitions target_compile_features target_compile_options "
      "target_include_directories target_link_directories target_link_libraries "
      "target_link_options target_precompile_headers target_sources try_compile try_run unset "
      "use_mangled_mesa utility_source variable_requires variable_watch while write_file");
  return names;
}

const std::vector<std::string>& ActionsOf(string_view command) {
  static const std::map<string_view, std::vector<std::string>> actions = {
      {"", {}},
      {"file", NamesIn("APPEND ARCHIVE_CREATE ARCHIVE_EXTRACT CHMOD CHMOD_RECURSE CONFIGURE COPY "
                       "COPY_FILE CREATE_LINK DOWNLOAD GENERATE GET_RUNTIME_DEPENDENCIES GLOB "
                       "GLOB_RECURSE INSTALL LOCK MAKE_DIRECTORY READ READ_ELF READ_SYMLINK "
                       "REAL_PATH RELATIVE_PATH REMOVE REMOVE_RECURSE RENAME SIZE STRINGS "
                       "TIMESTAMP TOUCH TOUCH_NOCREATE TO_CMAKE_PATH TO_NATIVE_PATH UPLOAD WRITE")},
      {"install", NamesIn("CODE DIRECTORY EXPORT FILES IMPORTED_RUNTIME_ARTIFACTS PROGRAMS "
                          "RUNTIME_DEPENDENCY_SET SCRIPT TARGETS")},
      {"list", NamesIn("APPEND FILTER FIND GET INSERT JOIN LENGTH POP_BACK POP_FRONT PREPEND "
                       "REMOVE_AT REMOVE_DUPLICATES REMOVE_ITEM REVERSE SORT SUBLIST TRANSFORM")},
      {"string", NamesIn("APPEND ASCII COMPARE CONCAT CONFIGURE FIND GENEX_STRIP HEX JOIN JSON "
                         "LENGTH MAKE_C_IDENTIFIER PREPEND RANDOM REGEX REPEAT REPLACE STRIP "
                         "SUBSTRING TIMESTAMP TOLOWER TOUPPER UUID")}};
  return actions.at(actions.contains(command) ? command : "");
}

std::vector<std::string> CommandsOfModule(string_view module) {
  std::vector<std::string> commands;
  for (const auto& [name, list] : kModules) {
    if (name == module) Append(commands, NamesIn(list));
  }
  return commands;
}

string_view ModuleOfCommand(string_view command) {
  for (const auto& [name, list] : kModules) {
    for (const string_view one : absl::StrSplit(list, ' ')) {
      if (one == command) return name;
    }
  }
  return "";
}

const std::vector<std::string>& CommonVariables() {
  static const std::vector<std::string> names = NamesIn(
      "ANDROID APPLE BUILD_SHARED_LIBS BUILD_TESTING CYGWIN EMSCRIPTEN MINGW MSVC MSVC_VERSION "
      "UNIX WIN32 CMAKE_BINARY_DIR CMAKE_BUILD_TYPE CMAKE_COMPILER_IS_GNUCC "
      "CMAKE_COMPILER_IS_GNUCXX CMAKE_CONFIGURATION_TYPES CMAKE_CROSSCOMPILING "
      "CMAKE_CURRENT_BINARY_DIR CMAKE_CURRENT_LIST_DIR CMAKE_CURRENT_SOURCE_DIR CMAKE_CXX_COMPILER "
      "CMAKE_CXX_COMPILER_ID CMAKE_CXX_COMPILER_VERSION CMAKE_CXX_FLAGS CMAKE_CXX_STANDARD "
      "CMAKE_C_COMPILER CMAKE_C_COMPILER_ID CMAKE_C_COMPILER_VERSION CMAKE_C_FLAGS "
      "CMAKE_C_STANDARD CMAKE_DL_LIBS CMAKE_EXE_LINKER_FLAGS CMAKE_GENERATOR "
      "CMAKE_HOST_SYSTEM_NAME CMAKE_HOST_SYSTEM_PROCESSOR CMAKE_INSTALL_BINDIR "
      "CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_PREFIX CMAKE_MODULE_PATH "
      "CMAKE_OSX_ARCHITECTURES CMAKE_PROJECT_NAME CMAKE_SHARED_LINKER_FLAGS CMAKE_SIZEOF_VOID_P "
      "CMAKE_SOURCE_DIR CMAKE_SYSTEM_NAME CMAKE_SYSTEM_PROCESSOR CMAKE_SYSTEM_VERSION "
      "CMAKE_THREAD_LIBS_INIT CMAKE_VERSION PROJECT_BINARY_DIR PROJECT_IS_TOP_LEVEL PROJECT_NAME "
      "PROJECT_SOURCE_DIR PROJECT_VERSION");
  return names;
}

bool MayComeFromOutside(string_view variable) {
  static const std::vector<std::string> starts = NamesIn(
      "CMAKE_ CPACK_ CTEST_ PROJECT_ ARG ANDROID MSVC XCODE WINDOWS_ VCPKG CONAN HAVE_ SKBUILD");
  const auto starts_so = [&](const std::string& start) {
    return absl::StartsWith(variable, start);
  };
  const bool is_one_word =
      !absl::StrContains(variable, '_') && std::ranges::any_of(variable, absl::ascii_isupper);
  return is_one_word || std::ranges::any_of(starts, starts_so) || EndsAsResultOfPackage(variable);
}

string_view VariableMeantBy(string_view name) {
  constexpr std::pair<string_view, string_view> kMistakes[] = {
      {"CMAKE_CFLAGS", "CMAKE_C_FLAGS"},
      {"CMAKE_CPP_FLAGS", "CMAKE_CXX_FLAGS"},
      {"CMAKE_CXXFLAGS", "CMAKE_CXX_FLAGS"},
      {"CMAKE_COMPILER_ID", "CMAKE_CXX_COMPILER_ID"},
      {"CMAKE_CPP_COMPILER_ID", "CMAKE_CXX_COMPILER_ID"},
      {"CMAKE_CXX_COMPILER_IS_GNUCXX", "CMAKE_COMPILER_IS_GNUCXX"},
      {"CMAKE_COMPILER_IS_GNUC", "CMAKE_COMPILER_IS_GNUCC"},
      {"CMAKE_LD_FLAGS", "CMAKE_EXE_LINKER_FLAGS"},
      {"CMAKE_LDFLAGS", "CMAKE_EXE_LINKER_FLAGS"},
      {"CMAKE_LINK_FLAGS", "CMAKE_EXE_LINKER_FLAGS"},
      {"CMAKE_LINKER_FLAGS", "CMAKE_EXE_LINKER_FLAGS"},
      {"CMAKE_LINKER_FLAGS_DEBUG", "CMAKE_EXE_LINKER_FLAGS_DEBUG"},
      {"CMAKE_LINKER_FLAGS_RELEASE", "CMAKE_EXE_LINKER_FLAGS_RELEASE"},
      {"CMAKE_PROJECT_SOURCE_DIR", "PROJECT_SOURCE_DIR"},
      {"CMAKE_CURRENT_DIR", "CMAKE_CURRENT_SOURCE_DIR"},
      {"CMAKE_BUILD_DIR", "CMAKE_BINARY_DIR"},
      {"CXX_STANDARD", "CMAKE_CXX_STANDARD"},
      {"GENERATOR_IS_MULTI_CONFIG", "CMAKE_CONFIGURATION_TYPES"}};
  const auto* const found =
      std::ranges::find(kMistakes, name, &std::pair<string_view, string_view>::first);
  return found == std::end(kMistakes) ? "" : found->second;
}

bool IsRelativeOf(string_view variable, string_view other) {
  // A package or a download names its variables in its own letter case.
  return variable == "CMAKE_INSTALL_SBINDIR" || variable == "CMAKE_RC_COMPILER" ||
         variable == "CMAKE_RC_FLAGS" ||
         (absl::EqualsIgnoreCase(variable, other) && !Contains(CommonVariables(), other)) ||
         (EndsAsResultOfPackage(variable) && !Contains(CommonVariables(), other) &&
          (absl::EndsWith(variable, "_FOUND") || absl::StartsWith(variable, other) ||
           absl::StartsWith(other, variable)));
}

bool IsPlainPackage(string_view package) {
  static const std::vector<std::string> names = NamesIn(
      "ALSA BISON BLAS BZip2 Backtrace Curses Doxygen EXPAT FLEX Fontconfig Freetype GIF GLUT Git "
      "GnuTLS Iconv Intl JNI JPEG LAPACK LibArchive LibLZMA LibXml2 OpenAL OpenCL OpenGL OpenMP "
      "OpenSSL PNG Perl PkgConfig Python Python2 Python3 PythonInterp PythonLibs SQLite3 TIFF "
      "Threads Vulkan X11 ZLIB");
  return Contains(names, package);
}

const std::vector<std::string>& BuiltInModules() {
  static const std::vector<std::string> names = NamesIn(
      "AddFileDependencies AndroidTestUtilities BundleUtilities CMakeDependentOption "
      "CMakePackageConfigHelpers "
      "CMakeParseArguments CMakePrintHelpers CMakePushCheckState CPack CPackComponent CPackIFW "
      "CSharpUtilities CTest "
      "CTestUseLaunchers CheckCCompilerFlag CheckCSourceCompiles CheckCSourceRuns "
      "CheckCXXCompilerFlag CheckCXXSourceCompiles "
      "CheckCXXSourceRuns CheckCXXSymbolExists CheckCompilerFlag CheckFunctionExists "
      "CheckIPOSupported CheckIncludeFile "
      "CheckIncludeFileCXX CheckIncludeFiles CheckLanguage CheckLibraryExists CheckLinkerFlag "
      "CheckPIESupported "
      "CheckPrototypeDefinition CheckSourceCompiles CheckSourceRuns CheckStructHasMember "
      "CheckSymbolExists CheckTypeSize "
      "CheckVariableExists Dart DeployQt4 Documentation ExternalData ExternalProject "
      "FeatureSummary FetchContent "
      "FortranCInterface GNUInstallDirs GenerateExportHeader GetPrerequisites GoogleTest "
      "InstallRequiredSystemLibraries "
      "MacroAddFileDependencies ProcessorCount SelectLibraryConfigurations TestBigEndian "
      "TestCXXAcceptsFlag "
      "WriteBasicConfigVersionFile WriteCompilerDetectionHeader");
  return names;
}

string_view ReleaseThatBrought(string_view command, string_view keyword) {
  struct Novelty {
    string_view release;
    string_view command;
    string_view keywords;
  };
  constexpr Novelty kNovelties[] = {{"3.1", "target_compile_features"},
                                    {"3.1", "target_sources"},
                                    {"3.2", "continue"},
                                    {"3.3", "if", "IN_LIST"},
                                    {"3.4", "string", "APPEND"},
                                    {"3.6", "list", "FILTER"},
                                    {"3.7", "if",
                                     "GREATER_EQUAL LESS_EQUAL STRGREATER_EQUAL STRLESS_EQUAL "
                                     "VERSION_GREATER_EQUAL VERSION_LESS_EQUAL"},
                                    {"3.10", "gtest_discover_tests"},
                                    {"3.10", "include_guard"},
                                    {"3.10", "string", "PREPEND"},
                                    {"3.11", "fetchcontent_declare"},
                                    {"3.12", "add_compile_definitions"},
                                    {"3.12", "list", "JOIN SUBLIST TRANSFORM"},
                                    {"3.12", "string", "JOIN"},
                                    {"3.12", "file", "TOUCH"},
                                    {"3.12", "project", "HOMEPAGE_URL"},
                                    {"3.13", "add_link_options"},
                                    {"3.13", "target_link_directories"},
                                    {"3.13", "target_link_options"},
                                    {"3.14", "fetchcontent_makeavailable"},
                                    {"3.14", "file", "CREATE_LINK READ_SYMLINK SIZE"},
                                    {"3.15", "list", "POP_BACK POP_FRONT PREPEND"},
                                    {"3.15", "string", "REPEAT"},
                                    {"3.16", "target_precompile_headers"},
                                    {"3.18", "check_linker_flag"},
                                    {"3.18", "cmake_language"},
                                    {"3.18", "file", "ARCHIVE_EXTRACT CONFIGURE"},
                                    {"3.19", "file", "CHMOD REAL_PATH"},
                                    {"3.19", "string", "JSON"},
                                    {"3.20", "cmake_path"},
                                    {"3.21", "file", "COPY_FILE"},
                                    {"3.23", "target_sources", "FILE_SET"},
                                    {"3.24", "if", "PATH_EQUAL"},
                                    {"3.25", "block"}};
  for (const Novelty& novelty : kNovelties) {
    if (novelty.command == command &&
        (keyword.empty() ? novelty.keywords.empty() : Mentions(novelty.keywords, keyword)))
      return novelty.release;
  }
  return "";
}

std::vector<std::string> ValuesOfVariable(string_view variable) {
  if (variable == "CMAKE_BUILD_TYPE") return NamesIn("Debug Release RelWithDebInfo MinSizeRel");
  if (variable == "CMAKE_SYSTEM_NAME" || variable == "CMAKE_HOST_SYSTEM_NAME") {
    std::vector<std::string> names =
        NamesIn(absl::StrCat(kUsualSystems, " ", kOtherSystems, " kFreeBSD"));
    for (const Kin& kin : kKin) Append(names, NamesIn(kin.cmake_names));
    return names;
  }
  if (absl::StartsWith(variable, "CMAKE_C") && absl::EndsWith(variable, "_COMPILER_ID"))
    return NamesIn(absl::StrCat(kUsualCompilerIds, " ", kOtherCompilerIds, " NVIDIA"));
  return {};
}

}  // namespace tfconfig::cmake
