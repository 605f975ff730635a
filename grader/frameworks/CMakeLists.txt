# Data alone: catalog/ reads these files, and the drivers run in the sandbox. docs/extending.md
# describes both.
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${GRADER_SHARE_DIR}/frameworks SYMBOLIC)
install(DIRECTORY ./ DESTINATION ${GRADER_SHARE}/frameworks PATTERN CMakeLists.txt EXCLUDE)

# In the sandbox Python cannot keep its bytecode, so it would compile the drivers for every run.
# It still does if this fails, or if a file's hash or Python's version has changed since.
file(GLOB python_drivers CONFIGURE_DEPENDS python/*.py)
add_custom_command(OUTPUT bytecode.stamp DEPENDS ${python_drivers}
                   COMMAND /usr/bin/python3 -m compileall -qq -f --invalidation-mode checked-hash
                           -d python ${CMAKE_CURRENT_SOURCE_DIR}/python || true
                   COMMAND ${CMAKE_COMMAND} -E touch bytecode.stamp)
add_custom_target(grader_bytecode ALL DEPENDS bytecode.stamp)
add_dependencies(everyday grader_bytecode)
