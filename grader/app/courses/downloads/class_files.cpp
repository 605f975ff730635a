#include "app/courses/downloads/class_files.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "app/courses/downloads/typed_text.hpp"
#include "app/courses/downloads/unzip_budget.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "catalog/program_files.hpp"
#include "judge/judge.hpp"
#include "lms/entry_name.hpp"
#include "lms/names.hpp"
#include "model/codec.hpp"
#include "packages/zip/reader.hpp"
#include "store/user_name.hpp"

namespace grader::app {
namespace {

constexpr ArchiveLimits student_zip_limits{
    .size = 64 * mib, .files = 10'000, .size_origin = "the limit on a student's zip"};
constexpr int most_zips_of_a_student = 20;
constexpr std::size_t most_files_of_a_student = 1000;
constexpr Bytes most_source_of_a_class = 256 * mib;
constexpr const char* system_file = "a hidden or system file";

bool is_system_file(const fs::path& path) {
  const std::string name = path.filename().string();
  return name.starts_with('.') || name == "__MACOSX" || name == "__pycache__";
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::error_code error;
  const fs::directory_iterator first(folder, error);
  if (error) throw InputError("cannot read {}: {}", folder.string(), error.message());
  std::vector<fs::path> entries(first, fs::directory_iterator());
  std::ranges::sort(entries);
  return entries;
}

/// A file or folder of the class's, with what its name says.
struct ClassEntry {
  fs::path file;
  std::string name;  ///< In UTF-8.
  std::optional<lms::EntryName> said;
};

class ClassWalker {
 public:
  ClassWalker(const Caller& caller, const ClassFolder& folder,
              const std::vector<lms::ProblemName>& problems,
              const std::set<std::string>& other_files)
      : config_(caller.config()),
        encoding_(folder.encoding),
        is_login_(folder.is_login),
        problems_(problems),
        other_files_(other_files),
        scratch_(caller.backend.judge().workspace.path()) {}

  ClassFiles read(const fs::path& path) {
    if (!encoding_.empty()) to_utf8("a", encoding_);
    if (fs::is_directory(path)) {
      read_students(path, "");
      return std::move(class_);
    }
    open_user_file(path);
    if (!is_zip(path)) throw InputError("{} is neither a folder nor a zip", path.string());
    if (has_legacy_names(path)) {
      class_.notes.push_back(fmt::format(
          "The names in the zip are not in UTF-8, and were read as {}. If they look wrong, choose "
          "another encoding, such as cp866 for Russian or cp852 for Central European Windows.",
          zip_encoding()));
    }
    const auto wanted = [&](const fs::path& place, Bytes) { return bytes_to_read(place); };
    read_students(unpacked(path, config_.archive_limits, "", wanted).path(), "");
    return std::move(class_);
  }

 private:
  std::string zip_encoding() const { return encoding_.empty() ? usual_zip_encoding : encoding_; }

  bool is_source(const fs::path& file) const {
    return std::ranges::any_of(config_.languages,
                               [&](const Language& known) { return known.takes(file); });
  }

  bool is_header(const fs::path& file) const {
    return std::ranges::any_of(config_.languages,
                               [&](const Language& known) { return known.is_header(file); });
  }

  bool belongs_to_a_solution(const fs::path& file) const {
    return is_source(file) || is_header(file) ||
           other_files_.contains(lowercase(file.filename().string()));
  }

  /// One byte past the limit is enough to refuse a source.
  Bytes bytes_to_read(const fs::path& file) const {
    return has_zip_name(file.native()) ? unlimited : config_.source_limit + 1;
  }

  bool may_be_a_solution(const ClassEntry& entry) const {
    const fs::path& file = entry.file;
    return !is_system_file(file) && !fs::is_symlink(file) &&
           (entry.said || fs::is_directory(file) || is_source(file) || has_zip_name(file.native()));
  }

  std::vector<ClassEntry> class_entries(const fs::path& folder) const {
    std::vector<ClassEntry> entries;
    for (const fs::path& file : entries_of(folder)) {
      std::string name = file.filename().string();
      if (!is_utf8(name)) name = encoding_.empty() ? text_or_bytes(name) : to_utf8(name, encoding_);
      entries.push_back({file, name, lms::parse_entry_name(name)});
    }
    // Canvas's pattern is so plain that a few of a teacher's own names may fit it.
    const auto from_canvas = [](auto& entry) {
      return entry.said && entry.said->platform == "Canvas";
    };
    const auto solutions =
        std::ranges::count_if(entries, [&](auto& entry) { return may_be_a_solution(entry); });
    const bool is_canvas = 2 * std::ranges::count_if(entries, from_canvas) > solutions;
    for (ClassEntry& entry : entries) {
      if (from_canvas(entry) && (!is_canvas || fs::is_directory(entry.file))) entry.said.reset();
    }
    std::ranges::stable_sort(entries, {},
                             [](auto& entry) { return entry.said ? entry.said->upload : 0; });
    return entries;
  }

  /// Zipping a folder leaves the whole class inside that one folder.
  bool wraps_the_class(const ClassEntry& only_entry) const {
    if (only_entry.said || !fs::is_directory(only_entry.file)) return false;
    std::vector<ClassEntry> inside = class_entries(only_entry.file);
    std::erase_if(inside, [&](const ClassEntry& entry) { return !may_be_a_solution(entry); });
    if (std::ranges::any_of(inside, [](auto& entry) { return entry.said.has_value(); }))
      return true;
    return inside.size() > 1 && std::ranges::none_of(inside, [&](const ClassEntry& entry) {
             const std::string stem = lowercase(entry.file.stem().string());
             return stem == "main" ||
                    std::ranges::count(problems_, stem, &lms::ProblemName::id) > 0;
           });
  }

  TempFolder unpacked(const fs::path& zip, const ArchiveLimits& limits, const fs::path& shown,
                      const WantedBytes& wanted) {
    TempFolder folder(scratch_);
    try {
      if (unpack_zip(zip, folder.path(), limits, zip_encoding(), wanted))
        skip(shown / "__MACOSX", system_file);
    } catch (const InputError& error) {
      throw InputError("{}: {}", zip.filename().string(), error.what());
    }
    return folder;
  }

  void skip(const fs::path& shown, const std::string& reason, bool stray = true) {
    class_.skipped.push_back({harmless_line(shown.string()), harmless_line(reason), stray});
  }

  void skip_stray(const fs::path& entry, const fs::path& shown) {
    skip(shown, is_system_file(entry)   ? system_file
                : fs::is_symlink(entry) ? "a link"
                                        : "not a source file");
  }

  void read_students(const fs::path& folder, const fs::path& shown) {
    std::vector<ClassEntry> entries = class_entries(folder);
    std::erase_if(entries, [&](const ClassEntry& entry) {
      if (!may_be_a_solution(entry)) skip_stray(entry.file, shown / entry.name);
      return !may_be_a_solution(entry);
    });
    if (entries.size() == 1 && wraps_the_class(entries[0])) {
      return read_students(entries[0].file, shown / entries[0].name);
    }
    choose_brightspace_ids(entries);
    read_blackboard_senders(entries);
    forget_shared_name(entries);
    for (const ClassEntry& entry : entries) {
      StudentFiles* student = nullptr;
      try {
        student = &student_of(entry, shown / entry.name);
        read_entry(entry, shown / entry.name, *student);
      } catch (const InputError& error) {
        skip(shown / entry.name, error.what(), false);
        if (student != nullptr) student->refused.push_back(class_.skipped.back());
      }
      unzipped_.check_class();
      if (source_size_ > most_source_of_a_class) {
        throw TooLarge("the sources are larger than the limit of {}",
                       format_bytes(most_source_of_a_class));
      }
    }
  }

  /// Of Brightspace's two numbers, one that two names share is the assignment's.
  static void choose_brightspace_ids(std::vector<ClassEntry>& entries) {
    std::map<std::string, std::string> names;
    const bool shared = std::ranges::any_of(entries, [&](const ClassEntry& entry) {
      if (!entry.said || entry.said->second_id.empty()) return false;
      const lms::Identity& sender = entry.said->sender;
      return names.try_emplace(sender.id, sender.name).first->second != sender.name;
    });
    for (ClassEntry& entry : entries) {
      if (!shared || !entry.said || entry.said->second_id.empty()) continue;
      entry.said->sender.id = entry.said->second_id;
    }
  }

  static bool is_receipt(const lms::EntryName& said) {
    return said.platform == "Blackboard" && said.file.empty();
  }

  void read_blackboard_senders(std::vector<ClassEntry>& entries) const {
    std::map<std::string, std::string> logins;
    std::map<std::string, std::string> names;
    for (const auto& [file, name, said] : entries) {
      if (!said || said->platform != "Blackboard") continue;
      std::string& login = logins[said->title_and_login];
      if (!is_receipt(*said) || !fs::is_regular_file(file)) continue;
      const lms::Identity sender = lms::sender_in_receipt(text_or_bytes(read_start(file)));
      if (said->title_and_login.ends_with("_" + sender.login)) login = sender.login;
      names[said->title_and_login] = harmless_line(preview(sender.name, 100));
    }
    lms::find_blackboard_logins(logins, is_login_);
    for (auto& [file, name, said] : entries) {
      if (!said || said->platform != "Blackboard") continue;
      const std::string& login = logins[said->title_and_login];
      said->sender = {names[said->title_and_login], login, login};
    }
  }

  /// Moodle's word for an anonymous participant is in the teacher's language.
  static void forget_shared_name(std::vector<ClassEntry>& entries) {
    std::set<std::string> names;
    std::set<std::string> ids;
    for (const ClassEntry& entry : entries) {
      if (!entry.said || entry.said->platform != "Moodle") return;
      names.insert(entry.said->sender.name);
      ids.insert(entry.said->sender.id);
    }
    for (ClassEntry& entry : entries) {
      if (entry.said && names.size() == 1 && ids.size() > 3) entry.said->sender.name.clear();
    }
  }

  StudentFiles& student_of(const ClassEntry& entry, const fs::path& shown) {
    StudentFiles student{.path = harmless_line(shown.string())};
    lms::Identity& sender = student.sender;
    if (entry.said) {
      sender = entry.said->sender;
      student.platform = entry.said->platform;
    } else {
      sender.name = sender.login =
          fs::is_directory(entry.file) ? entry.name : fs::path(entry.name).stem().string();
    }
    for (std::string* name : {&sender.name, &sender.login}) {
      // A receipt's name, unlike the others, never becomes a user's.
      if (name == &sender.name && student.platform == "Blackboard") continue;
      if (name->find("\uFFFD") != std::string::npos) {
        throw InputError("its name has a letter that cannot be read; choose another encoding");
      }
      if (!name->empty()) *name = checked_user_name(*name);
    }
    // Each entry of a plain folder stands alone.
    const auto [place, is_new] =
        places_.try_emplace(entry.said ? student.platform + sender.id + "/" +
                                             (student.platform == "Brightspace" ? "" : sender.name)
                                       : shown.string(),
                            class_.students.size());
    if (is_new) class_.students.push_back(std::move(student));
    return class_.students[place->second];
  }

  void read_entry(const ClassEntry& entry, const fs::path& shown, StudentFiles& student) {
    const lms::EntryName said = entry.said.value_or(lms::EntryName{.file = entry.name});
    FileBatch batch{.path = harmless_line(shown.string()),
                    .name = entry.said ? "" : entry.name,
                    .kind = said.is_typed ? FileBatch::Kind::typed : FileBatch::Kind::loose,
                    .attempt = said.attempt,
                    .time = said.time,
                    .late = said.late};
    zips_ = 0;
    if (fs::is_directory(entry.file)) {
      collect(entry.file, "", shown, batch, student);
    } else if (!is_receipt(said)) {
      take(entry.file, said.file, shown, batch, student);
    }
    if (batch.files.empty()) return;
    const auto same = std::ranges::find_if(student.batches, [&](const FileBatch& other) {
      return other.kind == batch.kind && other.attempt == batch.attempt;
    });
    if (same == student.batches.end()) return student.batches.push_back(std::move(batch));
    same->late = same->late || batch.late;
    std::ranges::move(batch.files, std::back_inserter(same->files));
  }

  void collect(const fs::path& folder, const fs::path& inner, const fs::path& shown,
               FileBatch& batch, StudentFiles& student) {
    for (const fs::path& entry : entries_of(folder)) {
      take(entry, inner / entry.filename(), shown / entry.filename(), batch, student);
    }
  }

  /// Takes a file or folder of the student's, whose own name for it is `name`.
  void take(const fs::path& entry, const fs::path& name, const fs::path& shown, FileBatch& batch,
            StudentFiles& student) {
    if (is_system_file(name) || fs::is_symlink(entry)) return skip_stray(entry, shown);
    if (is_clutter(config_, name.filename()) || fs::exists(entry / "pyvenv.cfg")) {
      return skip(shown, "left by an editor or a build");
    }
    if (fs::is_directory(entry)) return collect(entry, name, shown, batch, student);
    if (has_zip_name(name.native())) return take_zip(entry, name, shown, batch, student);
    const bool typed = batch.kind == FileBatch::Kind::typed && name.extension() == ".html";
    if (!typed && !belongs_to_a_solution(name)) return skip_stray(entry, shown);
    if (batch.files.size() >= most_files_of_a_student) {
      throw TooLarge("it has more than the limit of {} files", most_files_of_a_student);
    }
    std::string bytes = read_start(entry);
    source_size_ += std::ssize(bytes);
    if (typed && std::ssize(bytes) <= config_.source_limit) bytes = text_of_html(bytes);
    if (!typed || !trimmed(bytes).empty()) batch.files.push_back({name.string(), std::move(bytes)});
  }

  void take_zip(const fs::path& zip, const fs::path& name, const fs::path& shown,
                const FileBatch& outer, StudentFiles& student) {
    FileBatch batch{harmless_line(shown.string()),
                    outer.name,
                    FileBatch::Kind::zipped,
                    outer.attempt,
                    outer.time,
                    outer.late,
                    name.string()};
    try {
      if (++zips_ > most_zips_of_a_student) {
        throw TooLarge("a student may have at most {} zips", most_zips_of_a_student);
      }
      // Its name may be all that tells the problem.
      const fs::path inner = name.parent_path() / name.stem();
      const bool tells = lms::problem_of(inner / "-", problems_) != nullptr;
      const auto wanted = [&](const fs::path& place, Bytes size) {
        return count_unzipped(student, place, size);
      };
      collect(unpacked(zip, student_zip_limits, shown, wanted).path(), tells ? inner : "", shown,
              batch, student);
      if (!batch.files.empty()) student.batches.push_back(std::move(batch));
    } catch (const InputError& error) {
      skip(shown, error.what(), false);
      student.refused.push_back(class_.skipped.back());
    }
  }

  /// How much of a file in a student's zip is needed. The others are only listed.
  Bytes count_unzipped(const StudentFiles& student, const fs::path& place, Bytes size) {
    const bool is_read = (belongs_to_a_solution(place) || has_zip_name(place.native())) &&
                         !is_clutter(config_, place);
    const Bytes wanted = is_read ? std::min(size, bytes_to_read(place)) : 0;
    unzipped_.take(student.path, wanted);
    return wanted;
  }

  std::string read_start(const fs::path& file) const {
    if (!fs::is_regular_file(file)) {
      throw InputError("{} is not an ordinary file", file.filename().string());
    }
    return open_user_file(file).read(config_.source_limit + 1);
  }

  const Config& config_;
  const std::string& encoding_;
  const lms::LoginTest& is_login_;
  const std::vector<lms::ProblemName>& problems_;
  const std::set<std::string>& other_files_;
  fs::path scratch_;
  ClassFiles class_;
  std::map<std::string, std::size_t> places_;  ///< In class_.students.
  int zips_ = 0;                               ///< In the entry that is being read.
  Bytes source_size_ = 0;
  UnzipBudget unzipped_;
};

}  // namespace

ClassFiles read_class_files(const Caller& caller, const ClassFolder& folder,
                            const std::vector<lms::ProblemName>& problems,
                            const std::set<std::string>& other_files) {
  return ClassWalker(caller, folder, problems, other_files).read(folder.path);
}

}  // namespace grader::app
