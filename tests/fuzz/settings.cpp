// The grader's own formats, and values that people type.
#include <algorithm>

#include <nlohmann/json.hpp>

#include "app/courses/exams/addresses.hpp"
#include "base/temp_folder.hpp"
#include "base/time.hpp"
#include "catalog/problem_yaml.hpp"
#include "catalog/yaml.hpp"
#include "clics/values.hpp"
#include "fuzz.hpp"
#include "judge/tests/manifest.hpp"

namespace grader::fuzzing {
namespace {

/// The operator's files may name any path, but the fuzzer must stay in its folder.
bool names_a_path_outside(const Yaml& yaml) {
  if (yaml.is_text())
    return yaml.text().starts_with('/') || yaml.text().find("..") != std::string::npos;
  return std::ranges::any_of(yaml.is_map() ? yaml.entries() : yaml.items(), names_a_path_outside);
}

}  // namespace

void try_config(std::string_view bytes) {
  static const TempFolder folder;
  write_file(folder / "mine.yaml", bytes);
  if (!names_a_path_outside(Yaml::load(folder / "mine.yaml")))
    load_config(folder / "mine.yaml", folder / "data");
}

/// The input is the files of a problem's folder.
void try_problem_yaml(std::string_view bytes) {
  const TempFolder folder;
  put_files(folder.path(), bytes);
  if (!names_a_path_outside(Yaml::load(folder / "problem.yaml")))
    load_problem(bundled_config(), folder.path());
}

void try_manifest(std::string_view bytes) {
  static const TempFolder folder;
  write_file(folder / "manifest.json", bytes);
  try {
    manifest_of(read_manifest(folder.path()));
  } catch (const nlohmann::json::exception&) {
    // The grader wrote it, so a damaged one is no InputError. Its tests are made again.
  } catch (const JudgeError&) {
    // Likewise.
  }
}

/// The input is a time, a span, a contest's time, an address and a range of addresses.
void try_typed_values(std::string_view bytes) {
  const auto parts = parts_of(bytes, 5);
  const std::string zone = "Europe/Paris";
  if (const auto time = clics::parse_reltime(parts[2]))
    require(clics::parse_reltime(clics::format_reltime(*time)) == time, "a time reads back");
  app::is_in_range(std::string(parts[3]), std::string(parts[4]));
  const std::optional<Duration> span = parse_span(parts[1]);
  if (const auto due = parse_due(parts[0], zone)) {
    format_due(*due);
    format_local(*due, zone);
    if (span) days_begun(*due, shifted(*due, *span, zone), zone);
  }
  const std::string range = app::typed_address_range(parts[4]);
  require(app::is_in_range(range.substr(0, range.find('/')), range), "a range holds its start");
}

}  // namespace grader::fuzzing
