#include "catalog/program_files.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader {
namespace {

const Language* language_by_extension(const Config& config, const fs::path& name) {
  const std::string extension = lowercase(name.extension().string());
  for (const Language& language : config.languages) {
    if (std::ranges::count(language.extensions, extension) > 0) return &language;
  }
  return nullptr;
}

std::string known_extensions(const Config& config) {
  std::vector<std::string> known;
  for (const Language& language : config.languages) {
    const std::string& first = language.extensions.front();
    if (std::ranges::count(known, first) == 0) known.push_back(first);
  }
  return join(known, ", ");
}

std::string infer_language(const Config& config, const Program& program) {
  const Language* chosen = nullptr;
  for (const SourceFile& file : program.files) {
    const Language* language = language_by_extension(config, file.name);
    if (language != nullptr && chosen != nullptr && language != chosen) {
      throw InputError("{} holds both {} and {} files; choose with --language", program.name,
                       chosen->name, language->name);
    }
    if (language != nullptr) chosen = language;
  }
  if (chosen == nullptr) {
    const std::string extension = fs::path(program.name).extension().string();
    throw InputError("{}: {}; use one of {}, or name the language with --language", program.name,
                     extension.empty() ? "no extension tells its language"
                                       : fmt::format("unknown extension \"{}\"", extension),
                     known_extensions(config));
  }
  return chosen->id;
}

void require_source_text(const SourceFile& file, bool may_be_empty) {
  if (file.bytes.starts_with("%PDF-")) throw InputError("{} is a PDF, not source code", file.name);
  const auto text = decode_text(file.bytes);
  if (!text) throw InputError("{} is a binary file, not source code", file.name);
  if (!may_be_empty && trimmed(*text).empty()) throw InputError("{} is empty", file.name);
}

bool is_clutter(const fs::path& relative) {
  return std::ranges::any_of(relative, [](const fs::path& part) {
    return part.string().starts_with('.') || part == "__MACOSX" || part == "__pycache__";
  });
}

}  // namespace

Program make_program(const Config& config, std::string name, std::vector<SourceFile> files,
                     const std::string& language, Bytes size_limit) {
  Program program{.name = std::move(name), .files = std::move(files)};
  if (program.files.empty()) throw InputError("{} holds no source file", program.name);
  Bytes size = 0;
  for (const SourceFile& file : program.files) size += std::ssize(file.bytes);
  if (size > size_limit) {
    throw TooLarge("{} is larger than the limit of {}", program.name, format_bytes(size_limit));
  }
  for (const SourceFile& file : program.files) require_source_text(file, program.files.size() > 1);
  program.language =
      language.empty() ? infer_language(config, program) : config.language(language).id;
  return program;
}

Program read_program(const Config& config, const fs::path& path, const std::string& language,
                     Bytes size_limit) {
  if (!fs::is_directory(path)) {
    const std::string name = path.filename().string();
    return make_program(config, name, {{name, read_user_file(path, size_limit)}}, language,
                        size_limit);
  }
  std::vector<SourceFile> files;
  Bytes size = 0;
  for (const fs::path& relative : files_under(path)) {
    if (is_clutter(relative) || size > size_limit) continue;
    files.push_back({relative.string(), read_user_file(path / relative, size_limit)});
    size += std::ssize(files.back().bytes);
  }
  return make_program(config, fs::canonical(path).filename().string(), std::move(files), language,
                      size_limit);
}

}  // namespace grader
