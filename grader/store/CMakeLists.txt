grader_library(store USES grader_contest grader_model
               PRIVATE lib::SQLiteCpp lib::sodium lib::utf8proc
               FOLDERS full migrations
               EVERYDAY accounts activity assigned_problems assignments attempts audit_log comments
                        commits connection contest_rows contests courses database events exams
                        problem_grants problem_settings queue queue_turns rejudge_previews
                        removed_problems results reviews rubric_marks runs schema stand_ins
                        submission_keys submissions suggestions teams user_name migrations/*)
target_link_libraries(grader_store_full PUBLIC grader_contest_full grader_lms)
