# Run with cmake -P. Writes OUTPUT, a C++ file that defines EmbeddedFiles(). FILES are paths
# relative to the first of ROOTS that holds them.
cmake_minimum_required(VERSION 3.22)

list(SORT FILES)
set(rows "")
foreach(name IN LISTS FILES)
  foreach(root IN LISTS ROOTS)
    if(EXISTS "${root}/${name}")
      file(READ "${root}/${name}" hex HEX)
      break()
    endif()
  endforeach()
  string(LENGTH "${hex}" digits)
  math(EXPR size "${digits} / 2")
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND rows "      {\"${name}\", {\"${escaped}\", ${size}}},\n")
endforeach()

file(WRITE "${OUTPUT}" "#include \"engine/base/embedded.h\"

std::span<const tfconfig::EmbeddedFile> tfconfig::EmbeddedFiles() {
  static const EmbeddedFile kFiles[] = {
${rows}  };
  return kFiles;
}
")
