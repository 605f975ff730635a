grader_library(store FOLDERS migrations USES grader_contest grader_lms grader_model
               PRIVATE lib::SQLiteCpp lib::sodium lib::utf8proc)

# Apart, since the everyday program needs none of it.
file(GLOB sources CONFIGURE_DEPENDS full/*.cpp)
add_library(grader_store_full STATIC ${sources})
target_link_libraries(grader_store_full PUBLIC grader_store PRIVATE lib::SQLiteCpp lib::sodium)
grader_sanitize(grader_store_full)
