grader_library(app USES grader_contest grader_dispatch
               FOLDERS backup campus contests contests/* courses courses/* people problems
                       problems/* review submissions teaching
               EVERYDAY audit capabilities events permissions typed
                        contests/admission contests/lookup contests/restrictions
                        courses/assignment_lookup courses/confinement courses/course_lookup
                        courses/gradebook people/lookup problems/assignment_limits
                        problems/former_ids problems/problems problems/sharing
                        submissions/redaction submissions/submissions submissions/submitting
                        submissions/trials)
find_package(LibXml2 REQUIRED)
target_link_libraries(grader_app_full PUBLIC grader_campus grader_clics grader_packages
                                             grader_store_full
                      PRIVATE grader_report_full grader_similarity LibXml2::LibXml2)
grader_share(skeleton)
grader_share(skeletons)
