grader_library(app FOLDERS contests courses people problems submissions
               USES grader_contest grader_dispatch)
grader_share(skeleton)
grader_share(skeletons)

# Apart, since the everyday program needs none of it, and does not load libarchive.
find_package(LibXml2 REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS backup/*.cpp campus/*.cpp
                                    contests/clics/*.cpp courses/downloads/*.cpp
                                    courses/exams/*.cpp courses/rules/*.cpp courses/teams/*.cpp
                                    problems/uploads/*.cpp problems/versions/*.cpp
                                    review/*.cpp teaching/*.cpp)
add_library(grader_app_full STATIC ${sources})
target_link_libraries(grader_app_full PUBLIC grader_app grader_campus grader_clics grader_packages
                                             grader_store_full
                      PRIVATE grader_report grader_similarity LibXml2::LibXml2)
grader_sanitize(grader_app_full)
