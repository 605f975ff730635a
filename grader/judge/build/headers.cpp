#include "judge/build/headers.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "base/temp_folder.hpp"
#include "base/text.hpp"
#include "judge/build/precompiling.hpp"
#include "judge/folder_cache.hpp"

namespace grader {
namespace {

/// A bit for each slow standard header, after one for the language's `precompiled_header`.
using HeaderMask = std::uint64_t;

HeaderMask mask_of(const HeaderSet& headers, const Language& language) {
  if (headers.contains(language.precompiled_header)) return 1;
  HeaderMask mask = 0;
  HeaderMask bit = 1;
  for (const std::string& header : language.standard_headers.slow) {
    bit <<= 1;
    if (headers.contains(header)) mask |= bit;
  }
  return mask;
}

/// Has GCC instantiate the templates that the headers use, which it would leave to every build.
fs::path template_plugin() {
  return bundled_path("libexec/grader/tracers/pending_templates.so");
}

/// Returns the start of an entry's name, which its mask then ends.
std::string entry_prefix(const Language& language, const Toolchain& toolchain) {
  Digest digest;
  digest.add(toolchain.identity).add(language.precompiled_header).add("with templates");
  return digest.add(join(language.standard_headers.slow, " ")).hex().substr(0, 24) + "-";
}

/// The file in an entry that is precompiled.
std::string header_in_entry(HeaderMask mask, const Language& language) {
  return mask == 1 ? language.precompiled_header : "standard.h";
}

std::string listed_headers(const HeaderSet& headers, std::string_view separator) {
  return join(std::vector<std::string>(headers.begin(), headers.end()), separator);
}

/// Adapts the language's own compile command to compile a header.
std::vector<std::string> precompile_command(const Language& language, const std::string& source,
                                            const std::string& output) {
  std::vector<std::string> command;
  for (const std::string& word : language.compile) {
    if (!command.empty() && command.back() == "-o") {
      command.push_back(output);
    } else if (word == "{sources}") {
      command.insert(command.end(), {"-c", "-x", "c++-header", source});
    } else if (word != "{linker}") {
      command.push_back(word);
    }
  }
  return command;
}

}  // namespace

std::optional<Precompiled> Headers::find(const Language& language, const Toolchain& toolchain,
                                         const HeaderSet& headers) const {
  if (headers.empty()) return std::nullopt;
  const std::string prefix = entry_prefix(language, toolchain);
  const HeaderMask wanted = mask_of(headers, language);
  // The larger a set is, the more parsing it saves.
  std::vector<std::tuple<Bytes, HeaderMask, fs::path>> subsets;
  std::error_code missing;
  for (const auto& entry : fs::directory_iterator(cache(), missing)) {
    const std::string name = entry.path().filename();
    if (!name.starts_with(prefix)) continue;
    HeaderMask mask = 0;
    std::from_chars(name.data() + prefix.size(), name.data() + name.size(), mask, 16);
    if (mask != 0 && (mask & ~wanted) == 0) subsets.emplace_back(size_of_entry(entry), mask, entry);
  }
  std::ranges::sort(subsets, std::greater());
  for (const auto& [size, mask, folder] : subsets) {
    auto in_use = CacheEntry::open(folder);
    if (!in_use) continue;
    mark_used(folder);
    Precompiled found{folder, {"-I" + folder.string()}, mask == wanted, std::move(in_use)};
    // The compiler looks for a precompiled file only on a source's first #include.
    if (mask != 1 || headers.size() > 1) {
      found.flags = {"-include", folder / header_in_entry(mask, language)};
    }
    return found;
  }
  return std::nullopt;
}

void Headers::build(const Language& language, const Toolchain& toolchain,
                    const HeaderSet& headers) const {
  if (headers.size() > 1 && headers.contains(language.precompiled_header)) {
    build(language, toolchain, {language.precompiled_header});
    return;
  }
  for (const std::string& header : headers) {
    if (header == language.precompiled_header) continue;
    if (std::ranges::count(language.standard_headers.slow, header) > 0) continue;
    throw InputError("{} is not among the standard_headers.slow of {}", header, language.name);
  }
  HeaderSet common;
  for (const std::vector<std::string>& listed : language.standard_headers.common) {
    const HeaderSet set(listed.begin(), listed.end());
    if (set.size() > common.size() && std::ranges::includes(headers, set)) common = set;
  }
  build_set(language, toolchain, headers);
  if (!common.empty()) build_set(language, toolchain, common);
  fs::remove(attempt_file(language));
}

void Headers::build_usual(const Language& language, const Toolchain& toolchain) const {
  for (const std::vector<std::string>& listed : language.standard_headers.common) {
    build(language, toolchain, {listed.begin(), listed.end()});
  }
  build(language, toolchain, {language.precompiled_header});
}

void Headers::build_set(const Language& language, const Toolchain& toolchain,
                        const HeaderSet& headers) const {
  const fs::path folder = cache() / fmt::format("{}{:x}", entry_prefix(language, toolchain),
                                                mask_of(headers, language));
  // No lock: a process at idle priority could hold it for long. If two build one set, one is kept.
  if (CacheEntry::open(folder)) return;
  TempFolder draft = workspace_.new_folder();
  compile(language, headers, draft.path());
  CacheEntry::seal(draft.path());
  sync_tree(draft.path());
  fs::create_directories(cache());
  trim_cache(workspace_, cache(), config_.header_cache_size - size_of_entry(draft.path()));
  draft.publish_as(folder);
}

void Headers::compile(const Language& language, const HeaderSet& headers,
                      const fs::path& folder) const {
  const std::string header = header_in_entry(mask_of(headers, language), language);
  const std::string includes = listed_headers(headers, ">\n#include <");
  fs::create_directories((folder / header).parent_path());
  write_file(folder / "all.h",
             fmt::format("#include <{}>\n#pragma grader instantiate\n", includes));
  // The compiler reads this on a second #include, or if it cannot use the precompiled file.
  write_file(folder / header, fmt::format("#include_next <{}>\n", includes));

  const RunRequest plain =
      request_in(language, folder, precompile_command(language, "all.h", header + ".gch"),
                 precompile_limits(config_));
  RunRequest with_plugin = plain;
  with_plugin.command.push_back("-fplugin=" + template_plugin().string());
  with_plugin.readable.push_back(template_plugin().parent_path());
  try {
    run_precompiler(runner_, std::move(with_plugin), language, listed_headers(headers, ", "));
  } catch (const JudgeError&) {
    // The compiler may be one that takes no plugins.
    write_file(folder / "all.h", fmt::format("#include <{}>\n", includes));
    run_precompiler(runner_, plain, language, listed_headers(headers, ", "));
  }
}

void Headers::build_in_background(const Language& language, const HeaderSet& headers) const noexcept
    try {
  // It is removed on success, so it also keeps a language to one process at a time.
  precompile_in_background(config_, language, attempt_file(language),
                           {"--headers", listed_headers(headers, ",")});
} catch (const std::exception& error) {
  log_info("no header of {} is precompiled: {}", language.name, error.what());
}

fs::path Headers::attempt_file(const Language& language) const {
  return cache() / (language.id_with_profile() + ".attempt");
}

}  // namespace grader
