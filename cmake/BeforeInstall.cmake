# Runs first in `cmake --install`. For a first verdict, scripts/grader builds only the everyday
# program, so the full one may be missing.
if(EXISTS "${libexec_folder}/grader-full")
  return()
endif()

if(EXISTS /etc/debian_version AND NOT EXISTS /usr/include/cjose)
  message(FATAL_ERROR "The rest of the grader needs more packages. Run `scripts/grader --help` "
                      "first, which installs them and builds it.")
endif()

# Under sudo, the build folder's owner builds, or they could not build there again.
execute_process(COMMAND id -un OUTPUT_VARIABLE user OUTPUT_STRIP_TRAILING_WHITESPACE)
execute_process(COMMAND stat -L -c %U "${build_folder}" OUTPUT_VARIABLE owner
                OUTPUT_STRIP_TRAILING_WHITESPACE)
if(user STREQUAL "root" AND NOT owner MATCHES "^(root|UNKNOWN)$")
  set(as_owner runuser -u "${owner}" --)
endif()

message(STATUS "Building the rest of the grader first, which takes a few minutes")
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
execute_process(COMMAND ${as_owner} flock "${build_folder}/.lock" "${CMAKE_COMMAND}"
                        --build "${build_folder}" --target programs --parallel ${cores}
                COMMAND_ERROR_IS_FATAL ANY)
