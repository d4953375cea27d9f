# Run by CPack on the staged files, before it packs them.
cmake_minimum_required(VERSION 3.22)

set(prefix ${CPACK_TEMPORARY_INSTALL_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})

if(CMAKE_HOST_SYSTEM_NAME STREQUAL "Linux")
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${prefix}/bin/tfconfig
    RESOLVED_DEPENDENCIES_VAR found UNRESOLVED_DEPENDENCIES_VAR missing
    PRE_EXCLUDE_REGEXES "^(ld-.*|ld64|lib(c|m|dl|rt|pthread))[.]so")
  if(found OR missing)
    list(JOIN found "\n  " found)
    message(FATAL_ERROR "A package may need only the C library, and this program needs:\n"
      "  ${found} ${missing}\nBuild it on Debian or Ubuntu, with TFCONFIG_STATIC=ON.")
  endif()
endif()

if(CPACK_GENERATOR STREQUAL "DEB")
  # Debian's zsh looks here, and not in site-functions.
  file(RENAME ${prefix}/share/zsh/site-functions ${prefix}/share/zsh/vendor-completions)
  file(GLOB page ${prefix}/share/man/man1/tfconfig.1)
  if(page)
    execute_process(COMMAND gzip -9n ${page} COMMAND_ERROR_IS_FATAL ANY)
  endif()
endif()
