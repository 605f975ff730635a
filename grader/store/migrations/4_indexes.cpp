#include "store/connection.hpp"
#include "store/schema.hpp"

namespace grader {

// Deleting a row looks for the rows that refer to it. Without an index, that reads a whole table
// for each deleted row.
void index_foreign_keys(Connection& db) {
  db.execute(R"sql(
CREATE INDEX by_result ON submissions (result_id) WHERE result_id IS NOT NULL;
CREATE INDEX keys_of_submission ON submission_keys (submission_id);
CREATE INDEX extensions_of_user ON extensions (user_id);
CREATE INDEX adjustments_of_user ON adjustments (user_id);
CREATE INDEX lms_ids_of_user ON lms_ids (user_id);
CREATE INDEX former_members_of_course ON former_members (course_id);
CREATE INDEX members_of_event ON event_members (event_id);
CREATE INDEX clarifications_of_event ON clarifications (event_id);
CREATE INDEX clarifications_of_team ON clarifications (team_id);
CREATE INDEX reviews_of_event ON reviews (event_id);
CREATE INDEX rejudges_of_event ON rejudge_requests (event_id);
)sql");
}

}  // namespace grader
