# What a diagnosis or `check_memory` puts into a solution to see where it is. docs/extending.md and
# switch.cpp give their output.
set(folder ${GRADER_LIBEXEC_DIR}/tracers)
foreach(name IN ITEMS native memory switch)
  set(tracer grader_${name}_tracer)
  add_library(${tracer} OBJECT ${name}.cpp)
  # It is linked into C and Rust programs too, and its own frames must have no lines.
  target_compile_options(${tracer} PRIVATE -O1 -g0 -fPIC -fno-lto -fno-exceptions
                         -fno-threadsafe-statics -fasynchronous-unwind-tables)
  set_target_properties(${tracer} PROPERTIES UNITY_BUILD OFF)
  add_custom_command(OUTPUT ${folder}/${name}.o
                     COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_OBJECTS:${tracer}> ${folder}/${name}.o
                     DEPENDS ${tracer} $<TARGET_OBJECTS:${tracer}>)
endforeach()
add_custom_target(grader_tracers ALL DEPENDS ${folder}/native.o ${folder}/memory.o ${folder}/switch.o)

add_dependencies(everyday grader_tracers)

# Libraries that a toolchain loads.
foreach(name IN ITEMS mono_threads pending_templates)
  add_library(grader_${name} MODULE ${name}.cpp)
  target_compile_options(grader_${name} PRIVATE -fno-exceptions)
  set_target_properties(grader_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                        LINKER_LANGUAGE C UNITY_BUILD OFF LIBRARY_OUTPUT_DIRECTORY ${folder})
  add_dependencies(everyday grader_${name})
endforeach()

foreach(file IN ITEMS GraderTracer.java Switch.java SwitchCompiler.java switch.py tracer.py)
  configure_file(${file} ${folder}/${file} COPYONLY)
endforeach()
install(DIRECTORY ${folder} DESTINATION libexec/grader)
