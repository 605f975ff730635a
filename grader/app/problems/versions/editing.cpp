#include "app/problems/versions/editing.hpp"

#include <algorithm>

#include "app/courses/teachers.hpp"
#include "app/permissions.hpp"
#include "app/problems/versions/allowance.hpp"
#include "app/problems/versions/check_jobs.hpp"
#include "app/problems/versions/test_edits.hpp"
#include "app/problems/versions/version_log.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/url.hpp"
#include "catalog/problem_yaml.hpp"
#include "catalog/program_files.hpp"
#include "catalog/solutions.hpp"
#include "catalog/test_pairs.hpp"
#include "catalog/yaml.hpp"
#include "packages/comparisons.hpp"
#include "packages/own_folder.hpp"
#include "packages/yaml_text.hpp"

namespace grader::app {
namespace {

/// Makes one edit to a checkout.
class Editor {
 public:
  Editor(Checkout& checkout, const ProblemEdit& edit, ProblemValues changes)
      : checkout_(checkout),
        folder_(checkout.folder()),
        edit_(edit),
        changes_(std::move(changes)) {}

  /// Returns what changed, in words.
  std::string apply(const ArchiveLimits& limits) {
    change_files();
    change_settings();
    add_pictures();
    change_checker();
    add_solutions();
    if (!done_.empty()) checkout_.reload();
    std::ranges::move(edit_tests(checkout_, edit_, changes_, limits), std::back_inserter(done_));
    checkout_.reload();
    if (checkout_.problem() == nullptr) throw InputError("{}", checkout_.mistake());
    name_main_solution(*checkout_.problem());
    return first_few(done_);
  }

 private:
  const std::string* changed(const std::string& key) const {
    const auto found = changes_.find(key);
    return found != changes_.end() ? &found->second : nullptr;
  }

  Yaml settings() const try {
    return Yaml::load(folder_ / "problem.yaml");
  } catch (const InputError& error) {
    throw InputError("{}", replaced(error.what(), folder_.string() + '/', ""));
  }

  fs::path solutions_folder() const {
    const Problem* problem = checkout_.problem();
    return problem != nullptr ? problem->solutions : folder_ / "solutions";
  }

  void put_file(const std::string& path, std::string_view bytes) {
    const fs::path file = checkout_.place_of(path);
    done_.push_back((fs::exists(file) ? "changed " : "added ") + path);
    Checkout::put(file, bytes);
  }

  void change_files() {
    for (const SourceFile& file : edit_.files) put_file(file.name, file.bytes);
    for (const auto& [key, value] : changes_) {
      if (const auto [part, path] = split_key(key); part == "file") put_file(path, value);
    }
    for (const auto& [key, value] : changes_) {
      if (const auto [part, path] = split_key(key); part == "delete") delete_file(path);
    }
  }

  void delete_file(const std::string& path) {
    const fs::path file = checkout_.place_of(path);
    if (!fs::exists(file)) return;
    remove_tree(file);
    done_.push_back("removed " + path);
    // A solution may be a folder, which goes with its last file.
    fs::path gone = file;
    while (gone.parent_path() != folder_ && fs::is_empty(gone.parent_path())) {
      gone = gone.parent_path();
      fs::remove(gone);
    }
    const fs::path list = solutions_folder() / "expected.yaml";
    for (fs::path one = file; is_within(one, gone); one = one.parent_path()) {
      const std::string name = one.lexically_relative(solutions_folder());
      if (fs::exists(list)) set_yaml_key(list, yaml_text(name), "");
      if (!settings().get("main_solution").is(name)) continue;
      set_problem_key(folder_, "main_solution", "");
      solutions_changed_ = true;
    }
    if (fs::exists(list) && fs::is_empty(list)) fs::remove(list);
  }

  void set_key(const std::string& key, const std::string& yaml) {
    const auto before = checkout_.value(key);
    set_problem_key(folder_, key, yaml);
    done_.push_back(fmt::format("changed the {}{}", replaced(key, "_", " "),
                                before ? fmt::format(" ({} to {})", *before, changes_[key]) : ""));
  }

  void change_settings() {
    if (const auto* title = changed("title")) {
      if (trimmed(*title).empty()) throw InputError("give the problem a title");
      set_key("title", yaml_text(harmless_line(preview(trimmed(*title), 300))));
    }
    if (const auto* time = changed("time_limit"))
      set_key("time_limit", yaml_time(read_time_limit(*time, "the time limit")));
    if (const auto* memory = changed("memory_limit"))
      set_key("memory_limit", yaml_size(read_memory_limit(*memory, "the memory limit")));
    if (const auto* statement = changed("statement")) {
      if (trimmed(*statement).empty()) throw InputError("write the statement");
      if (std::ssize(*statement) > largest_statement)
        throw TooLarge("the statement is larger than the limit of {}",
                       format_bytes(largest_statement));
      Checkout::put(folder_ / "statement.md", line_ended(*statement));
      done_.emplace_back("changed the statement");
    }
  }

  /// Stores the pictures. One that the statement does not show yet is added at its end.
  void add_pictures() {
    const fs::path statement = folder_ / "statement.md";
    for (const SourceFile& picture : edit_.pictures) {
      const fs::path name = fs::path(picture.name).filename();
      if (!is_among(lowercase(name.extension().string()), ".png .jpg .jpeg .gif .svg .webp")) {
        throw InputError("{} is no picture that a browser shows; use PNG, JPEG, GIF, SVG or WebP",
                         harmless_line(name.string()));
      }
      if (std::ssize(picture.bytes) > largest_statement_file)
        throw TooLarge("{} is larger than the limit of {}", harmless_line(name.string()),
                       format_bytes(largest_statement_file));
      put_file(name, picture.bytes);
      if (!fs::exists(statement)) continue;
      const std::string text = read_file(statement);
      const std::string link = url_encoded(name.string());
      if (text.find('(' + link) != std::string::npos ||
          text.find('(' + name.string()) != std::string::npos) {
        continue;
      }
      Checkout::put(statement, fmt::format("{}\n![{}]({})\n", line_ended(text),
                                           plain_name(name.stem().string()), link));
    }
  }

  /// Throws unless it is source code.
  std::string extension_of(const SourceFile& file) const {
    const Config& config = checkout_.config();
    const Program program = make_program(config, file.name, {file}, "", helper_source_limit);
    return config.language(program.language).extensions.front();
  }

  void change_checker() {
    const std::string* comparison = changed("comparison");
    const std::string* prompts = changed("ignore_prompts");
    if (!edit_.checker && comparison == nullptr && prompts == nullptr) return;
    const Problem* problem = checkout_.problem();
    const Yaml earlier = settings().get("checker");
    if ((problem != nullptr && !problem->task.declared().has_output) ||
        (earlier.is_map() && (earlier.get("scores") || earlier.get("protocol")))) {
      throw InputError(
          "its checker also sets the kind of problem or its scores; change the checker's own "
          "files, or upload a new version");
    }
    if (edit_.checker) return add_checker(*edit_.checker);
    const auto now = [&](const char* key, const std::string* given) {
      return given != nullptr ? *given : checkout_.value(key).value_or("");
    };
    std::string name = now("comparison", comparison);
    if (name.empty() && problem != nullptr)
      throw InputError("prompts are ignored only where the output is compared with an answer");
    if (name.empty()) name = default_comparison;
    const bool ignores = now("ignore_prompts", prompts) == "true";
    comparison_named(name, ignores).write_to(folder_);
    done_.push_back(
        fmt::format("set the comparison to {}{}", name, ignores ? ", ignoring prompts" : ""));
  }

  void add_checker(const SourceFile& checker) {
    if (checker.bytes.find("testlib.h") != std::string::npos) {
      throw InputError(
          "a testlib checker needs testlib.h beside it; import a zip that holds both, with the "
          "tests and the statement");
    }
    const std::string name = "checker" + extension_of(checker);
    put_file(name, checker.bytes);
    set_problem_key(folder_, "checker", fmt::format("{{ source: {} }}", name));
  }

  void add_solutions() {
    const fs::path folder = solutions_folder().lexically_relative(folder_) / edit_.solution_folder;
    for (const SourceFile& solution : edit_.solutions) {
      const std::string extension = extension_of(solution);
      std::string name = plain_name(fs::path(solution.name).filename().string());
      if (!fs::path(name).has_extension()) name = "solution" + extension;
      put_file((folder / name).lexically_normal(), solution.bytes);
      solutions_changed_ = true;
    }
  }

  /// Names a main solution if there is none, since diagnoses and stress runs need one. It also
  /// reads every solution, to report its mistakes.
  void name_main_solution(const Problem& problem) const try {
    const TaskKind& kind = problem.task.declared();
    for (const ReferenceSolution& solution : reference_solutions(checkout_.config(), problem)) {
      if (solutions_changed_ && !problem.main_solution && !problem.checker.program &&
          kind.has_output && kind.runs_program && solution.is_right()) {
        return set_problem_key(folder_, "main_solution", yaml_text(solution.name));
      }
    }
  } catch (const InputError& error) {
    throw InputError("{}", replaced(error.what(), folder_.string() + '/', ""));
  }

  Checkout& checkout_;
  const fs::path& folder_;
  const ProblemEdit& edit_;
  ProblemValues changes_;
  std::vector<std::string> done_;
  bool solutions_changed_ = false;
};

ProblemValues values_unlike(const Checkout& checkout, ProblemValues values) {
  std::erase_if(values, [&](const auto& one) { return checkout.value(one.first) == one.second; });
  return values;
}

/// Returns the keys that nobody else may have changed, if `key` is to be changed.
std::vector<std::string> keys_at_stake(const std::string& key) {
  const auto [part, name] = split_key(key);
  if (part == "remove") return {"input:" + name, "output:" + name};
  return {part == "delete" ? "file:" + name : key};
}

void require_no_clash(const Checkout& base, const Checkout& latest, const ProblemValues& changes,
                      int number) {
  ProblemValues theirs;
  for (const auto& [key, value] : changes) {
    for (const std::string& watched : keys_at_stake(key)) {
      const std::optional<std::string> now = latest.value(watched);
      const bool agrees = watched == key ? now == value : !now;
      if (now != base.value(watched) && !agrees) theirs[watched] = now.value_or("");
    }
  }
  if (!theirs.empty()) throw EditClash(theirs, changes, number);
}

ArchiveLimits zip_limits_for(const Caller& caller, const std::string& id) {
  return within_room(caller.config().archive_limits,
                     room_left(caller.config(), caller.database(), person_of(caller.actor), id));
}

Checkout skeleton_checkout(const Caller& caller, const std::string& id, bool has_unit_tests) {
  Checkout checkout(caller.backend.judge(), id, {});
  if (has_unit_tests) {
    copy_own_folder(shared_file("skeletons") / "unit-tests", checkout.folder());
    fs::remove(checkout.folder() / "statement.md");
  } else {
    write_file(checkout.folder() / "problem.yaml",
               "title: new\nkind: batch\ntime_limit: 2 s\nmemory_limit: 256 MiB\n");
    comparison_named(default_comparison).write_to(checkout.folder());
  }
  checkout.reload();
  return checkout;
}

}  // namespace

Checkout check_out_new(const Caller& caller, bool has_unit_tests) {
  require_teacher(caller);
  return skeleton_checkout(caller, "new", has_unit_tests);
}

Checkout check_out(const Caller& caller, const std::string& id, int number) {
  return {caller.backend.judge(), id, files_of_version(caller, id, number)};
}

SavedVersion save_new_problem(const Caller& caller, const ProblemEdit& edit) {
  require_new_problem(caller, edit.id, edit.owner);
  require_check_slot(caller);
  Checkout checkout = skeleton_checkout(caller, edit.id, edit.has_unit_tests);
  ProblemValues changes = values_unlike(checkout, edit.values);
  for (const char* required : {"title", "statement"}) changes.try_emplace(required);
  Editor(checkout, edit, changes).apply(zip_limits_for(caller, edit.id));

  std::optional<VersionLog> log(std::in_place, caller.backend.judge(), caller.database(), edit.id);
  ProblemVersion version{.author = person_of(caller.actor), .summary = "made the problem"};
  // Again, since someone may have taken the id meanwhile.
  version.owner = require_new_problem(caller, edit.id, edit.owner);
  require_no_upload(caller, edit.id);
  clear_id(caller, edit.id);
  version = log->add(version, checkout.folder(), checkout.files());
  log.reset();
  return {version.number, start_check(caller, version, Rigour::all_faults)};
}

SavedVersion save_problem_edit(const Caller& caller, const ProblemEdit& edit) {
  history_of(caller, edit.id, 1);
  require_whole_folder(caller.config(), edit.id);
  require_check_slot(caller);
  std::optional<VersionLog> log(std::in_place, caller.backend.judge(), caller.database(), edit.id);
  const std::optional<ProblemVersion> latest = log->latest();
  if (!latest) throw NotFound("{} was removed meanwhile", edit.id);
  require_no_upload(caller, edit.id);
  const bool skips = !edit.base && latest->state == ProblemVersion::State::failed;
  const int number = skips ? log->in_use().value_or(*latest).number : latest->number;
  Checkout checkout = check_out(caller, edit.id, number);
  ProblemValues changes = edit.values;
  if (edit.base && edit.base != number) {
    const Checkout base = check_out(caller, edit.id, *edit.base);
    changes = values_unlike(base, changes);
    require_no_clash(base, checkout, changes, number);
  }
  ProblemVersion version{.author = person_of(caller.actor), .owner = latest->owner};
  version.summary = Editor(checkout, edit, values_unlike(checkout, changes))
                        .apply(zip_limits_for(caller, edit.id));
  if (version.summary.empty()) version.summary = fmt::format("went back to version {}", number);
  version = log->add(version, checkout.folder(), checkout.files());
  log.reset();
  return {version.number, start_check(caller, version, Rigour::new_faults),
          version.id != latest->id};
}

}  // namespace grader::app
