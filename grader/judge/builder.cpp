#include "judge/builder.hpp"

#include <algorithm>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "model/failure.hpp"

namespace grader {
namespace {

/// The name under which a file is compiled. A lone file's own name does not matter.
std::string name_in_build(const Program& program, const SourceFile& file,
                          const Language& language) {
  if (program.files.size() == 1) return "solution" + language.extensions.front();
  fs::path name;
  for (const fs::path& part : fs::path(file.name).relative_path()) {
    name /= is_plain_name(part.string())
                ? part.string()
                : Digest().add(part.string()).hex().substr(0, 8) + part.extension().string();
  }
  return name.string();
}

std::vector<std::string> source_names(const Program& program, const Language& language) {
  std::vector<std::string> names;
  for (const SourceFile& file : program.files) {
    const fs::path name = name_in_build(program, file, language);
    if (std::ranges::count(language.extensions, lowercase(name.extension().string())) > 0) {
      names.push_back(name.string());
    }
  }
  return names;
}

std::string main_file_of(const std::vector<std::string>& sources) {
  for (const fs::path name : sources) {
    const std::string stem = lowercase(name.stem().string());
    if (stem == "main" || stem == "__main__") return name.string();
  }
  return sources.empty() ? "" : sources.front();
}

}  // namespace

std::string digest_of(const Program& program) {
  Digest digest;
  digest.add(program.language);
  for (const SourceFile& file : program.files) {
    digest.add(program.files.size() == 1 ? "" : file.name).add(file.bytes);
  }
  return digest.hex();
}

Build Builder::build(const Program& program) {
  const Language& language = config_.language(program.language);
  const Toolchain toolchain = toolchains_.of(language);
  const fs::path entry =
      config_.data / "builds" / Digest().add(toolchain.identity).add(digest_of(program)).hex();
  Build build{.language = &language,
              .toolchain = toolchain.version,
              .folder = entry / "files",
              .main_file = main_file_of(source_names(program, language))};
  for (;;) {
    auto lock = FileLock::try_take(entry, FileLock::Mode::shared);
    if (lock && fs::exists(entry / "log")) {
      build.succeeded = true;
      build.log = read_file(entry / "log");
      build.in_use = std::make_shared<FileLock>(std::move(*lock));
      std::error_code ignored;
      fs::last_write_time(entry, fs::file_time_type::clock::now(), ignored);
      return build;
    }
    TempFolder draft = workspace_.new_folder();
    compile(program, draft / "files", build);
    if (!build.succeeded) return build;
    write_file(draft / "log", build.log);
    sync_tree(draft.path());
    fs::create_directories(entry.parent_path());
    trim_cache();
    draft.publish_as(entry);
  }
}

void Builder::compile(const Program& program, const fs::path& folder, Build& build) {
  const Language& language = *build.language;
  for (const SourceFile& file : program.files) {
    const fs::path path = folder / name_in_build(program, file, language);
    fs::create_directories(path.parent_path());
    write_file(path, decode_text(file.bytes).value_or(file.bytes));
  }
  build.succeeded = true;
  if (language.compile.empty()) return;

  RunRequest request{.role = Role::tool,
                     .folder = folder,
                     .readable = language.readable,
                     .environment = language.environment,
                     .limits = config_.compile_limits};
  request.environment.insert(request.environment.end(), {"PATH=/usr/bin:/bin", "TMPDIR={folder}"});
  for (const std::string& word : language.compile) {
    if (word == "{sources}") {
      std::ranges::copy(source_names(program, language), std::back_inserter(request.command));
    } else {
      request.command.push_back(replaced(word, "{main}", build.main_file));
    }
  }
  const RunResult result = sandbox_.run(request);
  build.log = preview(result.output.read_at(0, request.limits.errors) + result.outcome.errors,
                      request.limits.errors);
  const auto failure = failure_of(result.outcome, request.limits, language);
  build.succeeded = !failure;
  if (failure && failure->verdict != Verdict::runtime_error) {
    build.message = "the compiler " + failure->message;
  }
}

void Builder::trim_cache() const {
  struct Entry {
    fs::file_time_type used;
    fs::path path;
    Bytes size = 0;
  };
  std::vector<Entry> entries;
  Bytes total = 0;
  std::error_code gone;
  for (const auto& folder : fs::directory_iterator(config_.data / "builds")) {
    Entry entry{folder.last_write_time(gone), folder.path()};
    for (fs::recursive_directory_iterator file(folder, gone), end; file != end;
         file.increment(gone)) {
      const auto size = file->is_regular_file(gone) ? file->file_size(gone) : 0;
      if (!gone) entry.size += static_cast<Bytes>(size);
    }
    total += entry.size;
    entries.push_back(std::move(entry));
  }
  std::ranges::sort(entries, {}, &Entry::used);
  for (const Entry& entry : entries) {
    if (total <= config_.build_cache_size) break;
    if (workspace_.discard_unless_in_use(entry.path)) total -= entry.size;
  }
}

}  // namespace grader
