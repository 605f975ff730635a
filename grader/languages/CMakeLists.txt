# Data alone: catalog/ reads these files. docs/extending.md describes their keys.
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${GRADER_SHARE_DIR}/languages SYMBOLIC)
install(DIRECTORY ./ DESTINATION ${GRADER_SHARE}/languages FILES_MATCHING PATTERN *.yaml)
