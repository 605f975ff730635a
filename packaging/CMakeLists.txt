# What `cmake --install` and the .deb hold besides the programs, which install themselves.
install(FILES ${PROJECT_SOURCE_DIR}/config.yaml DESTINATION ${GRADER_SHARE})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/problems ${PROJECT_SOURCE_DIR}/reference
        DESTINATION ${GRADER_SHARE} PATTERN __pycache__ EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
        DESTINATION share/doc/grader)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/grader RENAME copyright)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/grader)
install(FILES grader.1 DESTINATION share/man/man1)
install(FILES grader.bash DESTINATION share/bash-completion/completions RENAME grader)
install(FILES grader.sysusers DESTINATION lib/sysusers.d RENAME grader.conf)

# The unit names the binary's place, which is known only as it is installed.
install(CODE "configure_file([[${CMAKE_CURRENT_SOURCE_DIR}/grader.service.in]]
                             [[${CMAKE_CURRENT_BINARY_DIR}/grader.service]] @ONLY)")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/grader.service DESTINATION lib/systemd/system)

set(CPACK_GENERATOR DEB)
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The grader project")
set(CPACK_PACKAGE_DESCRIPTION
    "It compiles solutions, runs them in a sandbox on generated tests, scores\nthem, and explains a failure by its smallest input.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# ICU is loaded at run time, so the search for shared libraries does not see it.
string(REGEX MATCH "^[0-9]+" icu_major ${ICU_VERSION})
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ca-certificates, g++, gcc, make, python3, tzdata, libicu${icu_major}, libjs-codemirror, libjs-katex")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "mold")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "catch2, default-jdk-headless, doctest-dev, fp-compiler, ghc, golang-go, junit5, kotlin, libgmock-dev, mono-mcs, nats-server, nodejs, pandoc, poppler-utils, pypy3, python3-numpy, python3-pytest, ruby, rustc")
file(GLOB CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA CONFIGURE_DEPENDS debian/*)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
