#include "cases.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "packages/zip/writer.hpp"
#include "web/route_table.hpp"

namespace grader::bench {
namespace {

using testing::Reply;

constexpr const char* own_submission =
    "SELECT min(id) FROM submissions WHERE user_id = 2 AND event_id = 20 AND event_id > 0";
constexpr const char* last_rejudge = "SELECT max(id) FROM rejudge_requests";

bool require_done(const Reply& reply) {
  if (reply.status >= 400) throw JudgeError("{}: {}", reply.status, reply.body);
  return true;
}

/// Posts an empty form, and then agrees to its preview.
Reply post_agreed(const Term& term, const std::string& path) {
  constexpr std::string_view lead_in = R"(name="agreed" value=")";
  const std::string page = term.admin.post(path).body;
  const std::size_t at = page.find(lead_in);
  if (at == std::string::npos) throw JudgeError("{} gave no preview: {}", path, page);
  const std::size_t start = at + lead_in.size();
  return term.admin.post(path, {{"agreed", page.substr(start, page.find('"', start) - start)}});
}

/// Each {} becomes a value that suits the word before it. Empty if one has none.
std::string path_for(const Term& term, const std::string& pattern) {
  static const std::map<std::string, std::string> values{
      {"courses", "cs"},
      {"assignments", "week20"},
      {"students", "2"},
      {"marking", "2"},
      {"users", "2"},
      {"problems", "p20"},
      {"contests", "cup"},
      {"pairs", "1"},
      {"work", "1"},
      {"cup", "judgements"},
      {"submissions", own_submission},
      {"submission", own_submission},
      {"rejudges", last_rejudge},
      {"similar", "SELECT coalesce(max(job_id), 0) FROM reviews"}};
  std::string path;
  std::string word;
  for (const std::string_view part : split(std::string_view(pattern).substr(1), '/')) {
    if (part == "{}" && !values.contains(word)) return "";
    word = part == "{}" ? values.at(word) : std::string(part);
    if (word.starts_with("SELECT")) word = term.value(word);
    path += '/' + word;
  }
  if (path.ends_with("/cost")) return path + "?user=s2&problem=p20";
  const bool is_review = word == "failures" || word == "similar" || word == "stress";
  return is_review ? path + "?problem=p20&in=cs/week20" : path;
}

Case page(std::string name, const std::string& pattern, testing::Client Term::*reader) {
  const auto path = std::make_shared<std::string>();
  return {std::move(name),
          [path, reader](const Term& term) {
            if (path->empty()) return false;
            const Reply reply = (term.*reader).get(*path);
            return reply.status < 500 ? reply.status == 200 : require_done(reply);
          },
          true, [path, pattern](const Term& term) { *path = path_for(term, pattern); }};
}

Case staff_page(const std::string& path) {
  return page("GET " + path, path, &Term::admin);
}

void add_pages(std::vector<Case>& cases) {
  for (const web::Route& route : web::all_routes()) {
    const std::string& pattern = route.pattern;
    // Streams have no end, and the zips have cases of their own.
    if (route.method != "GET" || pattern.ends_with("/events") || pattern.ends_with("-feed") ||
        pattern.ends_with(".zip"))
      continue;
    cases.push_back(staff_page(pattern));
    if (route.access == web::Audience::user)
      cases.push_back(page(fmt::format("GET {} as a student", pattern), pattern, &Term::student));
  }
}

Case command(const std::string& line, bool repeats = false) {
  return {line,
          [line](const Term& term) {
            term.run(words_of(line));
            return true;
          },
          repeats};
}

Case post(const std::string& path, const std::string& file, const std::string& type = "text/csv") {
  return {fmt::format("POST {}, {}", path, file), [=](const Term& term) {
            return require_done(term.admin.with("Content-Type: " + type)
                                    .send("POST", path, read_file(term.grader.folder() / file)));
          }};
}

/// A class list of half as many newcomers, Canvas's gradebook, and Moodle's download, which has
/// only names to go by.
void write_uploads(const Term& term) {
  std::string list = "login,name,email\n";
  std::string sheet = "Student,ID,SIS User ID,SIS Login ID,Section,week20 (1)\n";
  sheet += "    Points Possible,,,,,15\n";
  write_whole(term.grader.folder() / "moodle.zip", [&](const ZipWriter::Sink& sink) {
    ZipWriter zip(sink);
    for (int id = 1; id <= term.students; ++id) {
      if (id <= term.students / 2)
        list += fmt::format("n{0},{1},n{0}@school.example\n", id, Term::full_name(10'000 + id));
      sheet += fmt::format("{1},{0},,s{0},S,\n", id, Term::full_name(id));
      zip.add(fmt::format("{}_{}_assignsubmission_file/a.py", Term::full_name(id), 70'000 + id),
              Term::source(id));
    }
    zip.finish();
  });
  term.grader.write("list.csv", list);
  term.grader.write("canvas.csv", sheet);
}

/// As if the workers had ended, and one result in fifty had become a 0.
void finish_previews(const Term& term) {
  term.execute(R"sql(
    BEGIN IMMEDIATE;
    UPDATE rejudge_requests SET state = 1 WHERE state = 0;
    UPDATE rejudge_previews SET failed = 0, packed = (SELECT packed FROM gradings
      WHERE result_id = iif(submission_id % 50, submission_id,
                            (SELECT min(id) FROM results WHERE score = 0)));
    DELETE FROM jobs WHERE kind = 'preview';
    COMMIT)sql");
}

bool compare_on_site(const Term& term) {
  const Reply queued = term.admin.post_json("/api/v1/similar", {{"in", "cs/week20"}});
  require_done(queued);
  return testing::eventually(
      [&] { return term.value("SELECT count(*) FROM jobs WHERE kind = 'similar'") == "0"; });
}

bool restore_elsewhere(const Term& term) {
  const testing::Finished finished =
      testing::Grader().run({"restore", term.grader.folder() / "backup.zip"});
  if (finished.status != 0) throw JudgeError("restore: {}", finished.err);
  return true;
}

}  // namespace

std::vector<Case> all_cases() {
  const std::string week = "/courses/cs/assignments/week20";
  // These come first, since memory that the daemon has once used hides what it needs later.
  std::vector<Case> cases{staff_page("/admin/problems/p20/suggestions"),
                          staff_page(week + "/reports.zip"),
                          staff_page("/courses/cs/reports.zip?section=S1"),
                          post("/api/v1" + week + "/download", "moodle.zip", "application/zip")};
  cases.back().prepare = write_uploads;
  cases.push_back({"POST /api/v1/similar, until it is done", compare_on_site});
  cases.push_back({"POST " + week + "/rejudge", [week](const Term& term) {
                     return require_done(term.admin.post(week + "/rejudge"));
                   }});
  cases.push_back(staff_page("/rejudges/1"));
  cases.back().prepare = [find_path = cases.back().prepare](const Term& term) {
    finish_previews(term);
    find_path(term);
  };
  add_pages(cases);
  for (const char* line : {"list --to cs/week20",
                           "list --problem p20 --csv",
                           "list --user s2",
                           "report",
                           "problems",
                           "scoreboard",
                           "audit",
                           "user list",
                           "course list",
                           "course members cs",
                           "assignment list cs",
                           "assignment marks cs/week20",
                           "assignment teams cs/week20",
                           "assignment place cs/week20",
                           "regrade list cs",
                           "grades cs",
                           "grades cs --csv",
                           "grades cs/week20 --csv",
                           "grades cs/week20 --reports reports.zip",
                           "failures p20 --in cs/week20",
                           "similar --in cs/week20",
                           "suggestion list p20",
                           "contest list",
                           "contest teams cup",
                           "contest scoreboard cup",
                           "contest season cup",
                           "contest feed cup"})
    cases.push_back(command(line, true));
  cases.push_back({"POST /rejudges/1/apply, and agreeing", [](const Term& term) {
                     return require_done(post_agreed(term, "/rejudges/1/apply"));
                   }});
  cases.push_back(command("grades cs/week20 --fill canvas.csv"));
  cases.back().prepare = write_uploads;
  cases.push_back({"POST /api/v1/problems/p20/suggestions", [](const Term& term) {
                     return require_done(term.admin.post_json("/api/v1/problems/p20/suggestions",
                                                              nlohmann::json::object()));
                   }});
  for (const char* line : {"assignment points cs/week20 s3 p20 1 --reason late --yes",
                           "assignment mark cs/week20 s3 style 0 --yes",
                           "assignment extend cs/week20 s3 --due 2999-01-01T00:00 --yes",
                           "assignment team cs/week20 s3 s4 --yes",
                           "assignment set cs/week20 --late-penalty 20 --yes",
                           "assignment release cs/week20",
                           "assignment add cs/extra p1 --category labs",
                           "comment add 100 good",
                           "strike 100 --all --yes",
                           "course section cs s3 S5 --yes",
                           "course category cs labs --weight 50 --yes",
                           "course set cs --late-days 2 --yes",
                           "course remove cs s5",
                           "course join cs s5",
                           "course copy cs next --shift 52w",
                           "contest extend cup --by 1h --yes",
                           "contest disqualify cup s6 --yes",
                           "problem schedule p20 --deadline 2000-01-01T00:00 --yes",
                           "user rename s7 seven",
                           "user delete s8 --yes",
                           "submit --class moodle.zip --to cs/week21 --no-wait",
                           "submit p22 --class moodle.zip --no-wait",
                           "course enroll next list.csv",
                           "user merge s9 n9 --yes",
                           "backup backup.zip"})
    cases.push_back(command(line));
  cases.push_back({"restore backup.zip", restore_elsewhere});
  return cases;
}

}  // namespace grader::bench
