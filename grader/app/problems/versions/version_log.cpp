#include "app/problems/versions/version_log.hpp"

#include <array>
#include <cstdio>
#include <utility>

#include <fcntl.h>

#include "app/problems/versions/allowance.hpp"
#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "packages/import.hpp"
#include "packages/package_folder.hpp"
#include "store/accounts.hpp"

namespace grader::app {
namespace {

std::string stamp_of_folder(const fs::path& folder) {
  Digest digest;
  for (const fs::path& name : PackageFolder(folder).files_in(""))
    digest.add(name.string()).add(file_stamp(folder / name));
  return digest.hex();
}

/// Such as .git, which is in no version.
void move_hidden_entries(const fs::path& from, const fs::path& to) {
  for (const auto& entry : std::vector(fs::directory_iterator(from), fs::directory_iterator())) {
    const fs::path name = entry.path().filename();
    if (name.string().starts_with('.') && !fs::exists(to / name)) fs::rename(entry, to / name);
  }
}

/// The account that a new problem was meant for may have been deleted, or merged into its author's.
std::optional<Holder> remaining_owner(Database& database, const ProblemVersion& version) {
  const auto* owner = version.owner ? std::get_if<PersonId>(&*version.owner) : nullptr;
  if (owner == nullptr) return version.owner;
  for (const PersonId person : {*owner, version.author}) {
    try {
      return load_user(database, person).id;
    } catch (const NotFound&) {
      continue;
    }
  }
  return std::nullopt;
}

}  // namespace

VersionLog::VersionLog(Judge& judge, Database& database, std::string problem, Purpose purpose)
    : judge_(judge),
      database_(database),
      problem_(std::move(problem)),
      folder_(judge.config.own_problems() / problem_) {
  if (!is_plain_name(problem_)) throw NotFound("unknown problem \"{}\"", preview(problem_, 100));
  const Config& config = judge.config;
  if (purpose == Purpose::install) {
    fs::create_directories(config.own_problems());
    against_backups_ = FileLock::take(config.own_problems());
  }
  fs::create_directories(config.data / "locks");
  lock_ = FileLock::take(config.data / "locks" / problem_);
  if (fs::exists(folder_ / "problem.yaml")) note_folder();
}

void VersionLog::note_folder() const {
  std::optional<ProblemVersion> used = in_use();
  const std::string stamp = stamp_of_folder(folder_);
  if (used && used->stamp == stamp) return;
  const FileList files = list_files(folder_);
  if (!used || used->manifest != manifest_digest(files)) {
    std::string summary =
        used ? "in the data folder, " + changes_in_words(file_changes(
                                            read_manifest(judge_.config, used->manifest), files))
             : "as it was found in the data folder";
    if (const auto last = latest(); used && last && last->number > used->number)
      summary +=
          fmt::format("; it lacks what {} saved as version {}", last->author_name, last->number);
    used = add({.summary = summary}, folder_, files);
    used->state = ProblemVersion::State::passed;
  }
  used->stamp = stamp;
  update_version(database_, *used);
}

std::optional<ProblemVersion> VersionLog::first_of(const VersionFilter& filter) const {
  std::vector<ProblemVersion> found = list_versions(database_, problem_, filter);
  if (found.empty()) return std::nullopt;
  return std::move(found.front());
}

std::optional<ProblemVersion> VersionLog::latest() const {
  return first_of({.limit = 1});
}

std::optional<ProblemVersion> VersionLog::in_use() const {
  return first_of({.state = ProblemVersion::State::passed, .limit = 1});
}

ProblemVersion VersionLog::numbered(int number) const {
  if (auto version = first_of({.number = number})) return std::move(*version);
  throw NotFound("{} has no version {}", problem_, number);
}

ProblemVersion VersionLog::add(ProblemVersion version, const fs::path& folder,
                               const FileList& files) const {
  const Config& config = judge_.config;
  const std::optional<ProblemVersion> last = latest();
  version.manifest = manifest_digest(files);
  if (last && last->manifest == version.manifest &&
      (version.source.empty() || version.source == last->source)) {
    return *last;
  }
  version.problem = problem_;
  version.number = last ? last->number + 1 : 1;
  version.size = room_of(files);
  version.added = room_to_store(config, files);
  require_room(config, database_, version.author, problem_, version.added + version.size);
  store_files(config, judge_.workspace, folder, files);
  add_version(database_, version);
  return numbered(version.number);
}

void VersionLog::install(ProblemVersion& version, const fs::path& draft) const {
  const std::optional<ProblemVersion> used = in_use();
  const bool exists = fs::exists(folder_);
  if (!used || used->number < version.number || !exists) {
    require_free_id(judge_.config, problem_, true);
    if (!used) save_owner(database_, problem_, remaining_owner(database_, version));
    // After an exchange, the old folder goes with the draft's scratch folder.
    const unsigned how = exists ? RENAME_EXCHANGE : 0;
    if (::renameat2(AT_FDCWD, draft.c_str(), AT_FDCWD, folder_.c_str(), how) != 0)
      throw_errno("cannot create {}", folder_.string());
    if (exists && !fs::is_symlink(draft)) move_hidden_entries(draft, folder_);
    Fd::open(folder_.parent_path(), O_RDONLY).sync();
    version.stamp = stamp_of_folder(folder_);
  }
  version.state = ProblemVersion::State::passed;
  update_version(database_, version);
}

std::string state_in_words(const ProblemVersion& version, int number_in_use) {
  constexpr std::array states{"checking", "passed", "failed", "superseded"};
  return version.number == number_in_use ? "in use"
                                         : states.at(static_cast<std::size_t>(version.state));
}

}  // namespace grader::app
