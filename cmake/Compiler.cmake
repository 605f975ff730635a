# Flags and tools that every target shares.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
# The grader waits on the kernel far more than it computes, and a newcomer waits on this build. The
# checkers, which do compute, ask for more themselves.
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")

# Parsing headers is most of the cost of compiling and linting, so files share that work.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile each target as one unit")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# GCC collects its garbage less often this way. That saves a tenth of its time, for a third more memory.
cmake_host_system_information(RESULT mebibytes QUERY TOTAL_PHYSICAL_MEMORY)
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
math(EXPR mebibytes_a_core "${mebibytes} / ${cores}")
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND mebibytes_a_core GREATER 3000)
  add_compile_options(--param=ggc-min-heapsize=524288)
endif()

find_program(MOLD mold)
find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# Designated initialisers leave fields at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers)
# GCC 13 warns of any reference that a function returns if some argument was a temporary.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:$<$<COMPILE_LANGUAGE:CXX>:-Wno-dangling-reference>>)
if(GRADER_WERROR)
  add_compile_options(-Werror)
endif()

# The build folder is laid out like an installation, so the binary finds its parts in one way.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(GRADER_LIBEXEC_DIR ${PROJECT_BINARY_DIR}/libexec/grader)
# Not share/grader: under the prefix ~/.local, that is the data folder.
set(GRADER_SHARE share/grader-judge)
set(GRADER_SHARE_DIR ${PROJECT_BINARY_DIR}/${GRADER_SHARE})
file(MAKE_DIRECTORY ${GRADER_SHARE_DIR})
foreach(part IN ITEMS config.yaml problems reference)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${part} ${GRADER_SHARE_DIR}/${part} SYMBOLIC)
endforeach()
