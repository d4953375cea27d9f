# What `cmake --install` puts in place, and the packages that `cpack` makes of it.

include(GNUInstallDirs)
install(TARGETS tfconfig)

# The man page is made of the commands' own help, so it takes a program that runs here.
if(NOT WIN32 AND (CMAKE_CROSSCOMPILING_EMULATOR OR NOT CMAKE_CROSSCOMPILING))
  add_custom_command(TARGET tfconfig POST_BUILD
    COMMAND tfconfig __manual > ${PROJECT_BINARY_DIR}/tfconfig.1
    BYPRODUCTS ${PROJECT_BINARY_DIR}/tfconfig.1
    VERBATIM)
  install(FILES ${PROJECT_BINARY_DIR}/tfconfig.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

install(FILES cli/shell/tfconfig.bash RENAME tfconfig
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES cli/shell/tfconfig.zsh RENAME _tfconfig
  DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
# With what the manual links to.
install(DIRECTORY docs examples features DESTINATION ${CMAKE_INSTALL_DOCDIR}
  REGEX "/examples/[^/]+/(build|bazel-[^/]+|tfconfig.local.yaml|[.]tf_configure[^/]+)$" EXCLUDE)
install(DIRECTORY service/api DESTINATION ${CMAKE_INSTALL_DOCDIR}/service
  FILES_MATCHING PATTERN *.proto)

# The program holds the code of these, and their licences ask that their notices go with it.
function(install_notice name package)
  file(GLOB notice /usr/share/doc/${package}/copyright)
  if(NOT notice)
    return()
  endif()
  list(GET notice 0 notice)
  file(REAL_PATH ${notice} notice)
  install(FILES ${notice} RENAME ${name} DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices)
  # Debian keeps the text of a common licence apart.
  file(READ ${notice} text)
  string(REGEX MATCHALL "/usr/share/common-licenses/[-A-Za-z0-9.]*[A-Za-z0-9]" licences "${text}")
  list(REMOVE_DUPLICATES licences)
  foreach(licence IN LISTS licences)
    get_filename_component(title ${licence} NAME)
    file(REAL_PATH ${licence} licence)
    install(FILES ${licence} RENAME ${title} OPTIONAL
      DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices/common-licenses)
  endforeach()
endfunction()

if(TFCONFIG_STATIC)
  foreach(library absl cadical cli11 protobuf re2 utfcpp yaml-cpp)
    install_notice(${library} lib${library}-dev)
  endforeach()
  install_notice(boost libboost[0-9]*-dev)
  install_notice(libstdc++ libstdc++6)
  if(jemalloc_LIBRARY)
    install_notice(jemalloc libjemalloc-dev)
  endif()
  if(WIN32)
    install_notice(mingw-w64 mingw-w64-common)
  elseif(TFCONFIG_STATIC_LIBC)
    install_notice(glibc libc6)
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  elseif(CMAKE_CROSSCOMPILING)
    set(CPACK_GENERATOR TGZ) # CPack would name a .deb after this machine's architecture.
  endif()
  string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_SYSTEM_NAME)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The tfconfig project")
  set(CPACK_PACKAGE_DESCRIPTION
"tfconfig turns one YAML catalogue of a project's optional components into
bazelrc configs, config_settings and CMake options that give the same answer.
It also lints select() in every configuration, and stands in for TensorFlow's
configure.py.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS git)
  if(NOT CMAKE_CROSSCOMPILING)
    set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/before_packing.cmake)
  endif()
  include(CPack)
endif()
