#pragma once

#include <span>

#include "store/database.hpp"

namespace grader {

/// In PRAGMA application_id, it tells our files from other programs': "GRDR".
inline constexpr int application_id = 0x47524452;

/// Runs inside the transaction that opens the file.
using Migration = void (*)(Database::Connection&);

/// The migration at index N takes a database from user_version N to N + 1. A released one never
/// changes.
std::span<const Migration> migrations();

// Each is defined by the file of its number under migrations/. schema.cpp describes the
// tables. Times are milliseconds since 1970, UTC.
void migrate_to_1(Database::Connection& db);
void migrate_to_2(Database::Connection& db);
void migrate_to_3(Database::Connection& db);
void migrate_to_4(Database::Connection& db);

// Parts of migration 2.
void add_course_tables(Database::Connection& db);
void add_contest_tables(Database::Connection& db);
void add_review_tables(Database::Connection& db);
void add_drafts(Database::Connection& db);
void add_turns(Database::Connection& db);
void add_runs(Database::Connection& db);
void add_audit_log_and_receipts(Database::Connection& db);
void add_people_tables(Database::Connection& db);

// Parts of migration 3.
void add_time_zones(Database::Connection& db);
void add_download_work(Database::Connection& db);
void add_disqualification_and_reads(Database::Connection& db);
void add_privacy_tables(Database::Connection& db);
void add_entry_points(Database::Connection& db);

// Parts of migration 4.
void add_problem_versions(Database::Connection& db);
void add_course_rules(Database::Connection& db);
void add_teams_and_exams(Database::Connection& db);
void add_rubrics_and_regrades(Database::Connection& db);
void add_issuers(Database::Connection& db);
void add_platforms(Database::Connection& db);
void index_foreign_keys(Database::Connection& db);

}  // namespace grader
