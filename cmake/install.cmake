# What `cmake --install` puts in place, and the packages that `cpack` makes of it.

include(GNUInstallDirs)
install(TARGETS tfconfig)

# The man page is made of the commands' own help, so it takes a program that runs here.
if(NOT CMAKE_CROSSCOMPILING)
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
if(TFCONFIG_STATIC)
  foreach(library absl cadical cli11 jemalloc protobuf re2 utfcpp yaml-cpp)
    set(notice /usr/share/doc/lib${library}-dev/copyright)
    if(EXISTS ${notice})
      file(REAL_PATH ${notice} notice)
      install(FILES ${notice} RENAME ${library} DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices)
    endif()
  endforeach()
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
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
  set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/before_packing.cmake)
  include(CPack)
endif()
