# It reads users' sources with patterns, so it runs in the sandbox.
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${GRADER_SHARE_DIR}/editor SYMBOLIC)
install(DIRECTORY ./ DESTINATION ${GRADER_SHARE}/editor FILES_MATCHING PATTERN *.py
        PATTERN __pycache__ EXCLUDE)
