# Each folder with a recording is one release, and is replayed from its data folder and its backup.
file(GLOB recordings CONFIGURE_DEPENDS fixtures/*/recording.jsonl)
foreach(recording IN LISTS recordings)
  cmake_path(GET recording PARENT_PATH fixture)
  cmake_path(GET fixture FILENAME release)
  foreach(start folder backup)
    add_test(NAME compatibility.${release}.${start}
             COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/replay.py
                     ${PROJECT_BINARY_DIR}/bin/grader --release ${release} --start ${start})
    set_tests_properties(compatibility.${release}.${start}
                         PROPERTIES TIMEOUT 600 LABELS compatibility
                                    ENVIRONMENT GRADER_IGNORE_LOAD=1)
  endforeach()
endforeach()
