#include "app/courses/downloads/class_folder.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <tuple>

#include "app/courses/downloads/class_files.hpp"
#include "app/submissions/submitting.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "catalog/program_files.hpp"
#include "catalog/solution_rules.hpp"
#include "lms/entry_name.hpp"

namespace grader::app {
namespace {

/// Of batches with equal precedence none is known to be the latest, so all are graded.
auto precedence(const FileBatch& batch) {
  return std::tuple(batch.kind != FileBatch::Kind::typed, batch.time, batch.kind);
}

std::string file_names(const std::vector<SourceFile>& files) {
  std::vector<std::string> names(files.size());
  std::ranges::transform(files, names.begin(), &SourceFile::name);
  return harmless_line(preview(join(names, ", "), 200));
}

/// In lower case, the names of the files besides sources and headers that belong to a solution.
std::set<std::string> other_files_of(const Caller& caller,
                                     const std::vector<lms::ProblemName>& problems) {
  std::set<std::string> names{"go.mod"};
  for (const lms::ProblemName& named : problems) {
    if (!named.wanted) continue;
    const auto problem = caller.catalog().problem(named.id);
    if (problem->task.made) names.insert({"makefile", "gnumakefile"});
    for (const fs::path name : problem->hand_in) names.insert(lowercase(name.filename().string()));
  }
  return names;
}

class WorkChooser {
 public:
  WorkChooser(const Caller& caller, const ClassFolder& folder,
              const std::vector<lms::ProblemName>& problems,
              const std::vector<std::string>& allowed, bool to_grade, lms::ClassWork& result)
      : caller_(caller),
        problems_(problems),
        allowed_(allowed),
        result_(result),
        to_grade_(to_grade),
        all_attempts_(folder.all_attempts) {
    if (!folder.language.empty()) preferred_.push_back(caller.config().language(folder.language));
    for (const Language& language : caller.config().languages) {
      if (std::ranges::count(allowed, language.id) > 0) preferred_.push_back(language);
    }
    typed_in_one_ = !folder.language.empty() || allowed.size() == 1;
  }

  void choose(StudentFiles& student) {
    for (const auto& [path, reason, stray] : student.refused)
      keep_refused(student, path, "", reason);
    if (student.batches.empty() && student.refused.empty()) {
      refuse(student, student.path, "",
             fs::path(student.path).filename().string() + " holds no source file");
    }
    if (student.platform == "Canvas") drop_replaced_zips(student.batches);
    std::ranges::stable_sort(student.batches, std::greater(), precedence);
    std::map<std::string, const FileBatch*> chosen;
    bool has_files = false;
    for (FileBatch& batch : student.batches) {
      const bool is_typed = batch.kind == FileBatch::Kind::typed;
      if (is_typed && !name_typed_text(student, batch, has_files)) continue;
      has_files = has_files || !is_typed;
      if (student.platform == "Canvas" && batch.kind != FileBatch::Kind::zipped)
        undo_upload_counts(batch);
      for (auto& [problem, files] : programs_in(student, batch)) {
        const std::string key = problem + (all_attempts_ ? " " + batch.time : "");
        const FileBatch& first = *chosen.try_emplace(key, &batch).first->second;
        if (is_unwanted(problem)) {
          skip(batch.path, file_names(files) + " is for another problem");
        } else if (first.time != batch.time) {
          skip(batch.path, file_names(files) + " is from an earlier attempt");
        } else if (first.kind != batch.kind && !problem.empty()) {
          skip(batch.path, "the files beside it are graded instead");
        } else {
          add_work(student, batch, problem, std::move(files));
        }
      }
    }
  }

 private:
  void skip(const std::string& path, const std::string& reason, bool stray = true) {
    result_.skipped.push_back({path, harmless_line(reason), stray});
  }

  void keep_refused(const StudentFiles& student, const std::string& path,
                    const std::string& problem, const std::string& reason) {
    lms::Work work{student.sender, path, problem, {}, "", false, student.platform};
    work.program.name = fs::path(path).filename().string();
    result_.refused.emplace_back(std::move(work), harmless_line(reason));
  }

  void refuse(const StudentFiles& student, const std::string& path, const std::string& problem,
              const std::string& reason) {
    skip(path, reason, false);
    keep_refused(student, path, problem, reason);
  }

  std::vector<lms::ProblemFiles> programs_in(const StudentFiles& student,
                                             const FileBatch& batch) try {
    return lms::sort_by_problem(batch.files, problems_, caller_.config().languages);
  } catch (const TooLarge& error) {
    refuse(student, batch.path, "", error.what());
    return {};
  }

  bool is_unwanted(const std::string& id) const {
    const auto problem = std::ranges::find(problems_, id, &lms::ProblemName::id);
    return problem != problems_.end() && !problem->wanted;
  }

  /// Gives the text a file name with an extension. False if it is not to be graded.
  bool name_typed_text(const StudentFiles& student, FileBatch& batch, bool has_files) {
    if (has_files) {
      skip(batch.path, "typed text, beside files");
      return false;
    }
    if (!typed_in_one_) {
      refuse(student, batch.path, "",
             "the language of typed text is not known; choose a language, and grade the download "
             "again");
      return false;
    }
    batch.files.front().name = "typed" + preferred_.front().extensions.front();
    return true;
  }

  /// The student's own name for a file that Canvas may have renamed. "task-1.py" stays if it tells
  /// a problem that "task.py" does not.
  std::string own_name(std::string name) const {
    const lms::ProblemName* problem = lms::problem_of(name, problems_);
    for (const std::string& shorter : lms::names_before_upload(name)) {
      if (problem == nullptr || lms::problem_of(shorter, problems_) == problem) name = shorter;
    }
    return name;
  }

  /// Canvas's "work-1.zip" replaces "work.zip".
  void drop_replaced_zips(std::vector<FileBatch>& batches) {
    std::map<std::string, std::string> latest;
    for (const FileBatch& batch : batches) latest[own_name(batch.zip)] = batch.zip;
    std::erase_if(batches, [&](const FileBatch& batch) {
      const std::string& later = latest[own_name(batch.zip)];
      if (later != batch.zip) skip(batch.path, "an earlier upload than " + later);
      return later != batch.zip;
    });
  }

  /// Takes off the numbers that Canvas adds to files' names, so that imports find their files. Of
  /// two uploads of one name, the later counts.
  void undo_upload_counts(FileBatch& batch) {
    const bool one_problem = std::ranges::count(problems_, true, &lms::ProblemName::wanted) == 1;
    std::vector<SourceFile> kept;
    for (SourceFile& file : batch.files) {
      const std::string name = own_name(file.name);
      const auto earlier = std::ranges::find(kept, name, &SourceFile::name);
      // "task-1.py" and "task-2.py" may be for two problems.
      const bool is_count =
          earlier == kept.end() || one_problem || lms::problem_of(name, problems_) != nullptr;
      if (is_count && earlier != kept.end()) {
        skip(batch.path, fmt::format("an earlier upload than {}", file.name));
        kept.erase(earlier);
      }
      kept.push_back({is_count ? name : file.name, std::move(file.bytes)});
    }
    batch.files = std::move(kept);
  }

  void add_work(const StudentFiles& student, const FileBatch& batch, const std::string& problem,
                std::vector<SourceFile> files) {
    try {
      const bool is_whole = files.size() == batch.files.size() && !batch.name.empty();
      if (files.size() == 1) files[0].name = fs::path(files[0].name).filename().string();
      std::string name = files.size() == 1 ? files[0].name
                         : is_whole        ? batch.name
                                           : file_names(files);
      Program program = checked_program(std::move(name), std::move(files));
      if (to_grade_ && !problem.empty()) {
        auto& loaded = loaded_[problem];
        if (!loaded) loaded = caller_.catalog().problem(problem);
        require_taken(caller_.config(), *loaded, program);
      }
      result_.work.push_back({student.sender, batch.path, problem, std::move(program), batch.time,
                              batch.late, student.platform});
    } catch (const InputError& error) {
      refuse(student, batch.path, problem, error.what());
    }
  }

  Program checked_program(std::string name, std::vector<SourceFile> files) const {
    const Config& config = caller_.config();
    Bytes size = 0;
    for (const SourceFile& file : files) size += std::ssize(file.bytes);
    if (size > config.source_limit) {
      throw TooLarge("it is larger than the limit of {}", format_bytes(config.source_limit));
    }
    const auto language = std::ranges::find_if(preferred_, [&](const Language& one) {
      return std::ranges::any_of(files, [&](const auto& file) { return one.takes(file.name); });
    });
    Program program =
        make_program(config, std::move(name), std::move(files),
                     language != preferred_.end() ? language->id : "", config.source_limit);
    if (!allowed_.empty() && std::ranges::count(allowed_, program.language) == 0) {
      throw InputError("{} is in {}, and the assignment takes only {}", program.name,
                       program.language, join(allowed_, ", "));
    }
    if (to_grade_) require_gradable(caller_, program);
    return program;
  }

  const Caller& caller_;
  const std::vector<lms::ProblemName>& problems_;
  const std::vector<std::string>& allowed_;
  lms::ClassWork& result_;
  bool to_grade_;
  bool all_attempts_;
  std::map<std::string, std::shared_ptr<const Problem>> loaded_;
  std::vector<Language> preferred_;
  bool typed_in_one_ = false;
};

/// Work that is not `to_grade` needs no toolchain, and `problems` need not exist.
lms::ClassWork read_class_work(const Caller& caller, const ClassFolder& folder,
                               const std::vector<lms::ProblemName>& problems,
                               const std::vector<std::string>& languages,
                               const std::set<std::string>& other_files, bool to_grade) {
  lms::ClassWork result;
  WorkChooser chooser(caller, folder, problems, languages, to_grade, result);
  ClassFiles found = read_class_files(caller, folder, problems, other_files);
  result.skipped = std::move(found.skipped);
  result.notes = std::move(found.notes);
  std::map<std::string, std::size_t> platforms;
  std::set<std::pair<std::string, std::string>> seen;
  for (StudentFiles& student : found.students) {
    if (seen.emplace(student.sender.id, student.sender.name).second)
      result.senders.push_back(student.sender);
    if (!student.platform.empty()) ++platforms[student.platform];
    chooser.choose(student);
  }
  for (const auto& [platform, students] : platforms) {
    if (result.platform.empty() || students > platforms.at(result.platform))
      result.platform = platform;
    result.notes.insert(result.notes.begin(), fmt::format("Read as a {} download of {}.", platform,
                                                          counted(students, "student")));
  }
  return result;
}

}  // namespace

lms::ClassWork read_class_folder(const Caller& caller, const ClassFolder& folder,
                                 const std::vector<lms::ProblemName>& problems,
                                 const std::vector<std::string>& languages) {
  return read_class_work(caller, folder, problems, languages, other_files_of(caller, problems),
                         true);
}

lms::ClassWork read_class_sources(const Caller& caller, const fs::path& path) {
  // With just one problem wanted, all of a student's files make one program.
  return read_class_work(caller, {.path = path}, {{"compared-work"}}, {}, {}, false);
}

}  // namespace grader::app
