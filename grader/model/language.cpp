#include "model/language.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace grader {

bool StandardHeaders::contains(const std::string& header) const {
  return std::ranges::count(slow, header) + std::ranges::count(other, header) > 0;
}

bool Language::takes(const fs::path& file) const {
  return std::ranges::count(extensions, lowercase(file.extension().string())) > 0;
}

bool Language::is_header(const fs::path& file) const {
  return std::ranges::count(sources.headers, lowercase(file.extension().string())) > 0;
}

const Language* Language::find_profile(std::string_view wanted) const {
  if (wanted == profile) return this;
  if (!profiles) return nullptr;
  const auto found = std::ranges::find(profiles(), wanted, &Language::profile);
  return found == profiles().end() ? nullptr : &*found;
}

const Language& Language::in_profile(std::string_view wanted) const {
  const Language* found = find_profile(wanted);
  if (found == nullptr) throw InputError("{} has no profile \"{}\"", name, wanted);
  return *found;
}

std::string Language::id_with_profile() const {
  return profile.empty() ? id : id + ":" + profile;
}

const Language& output_language() {
  static const Language language{
      .id = "output", .name = "Output files", .extensions = {".txt", ".out", ".ans"}};
  return language;
}

const Language& script_language() {
  static const Language language{
      .id = "scripts",
      .name = "build and run scripts",
      .extensions = {".sh"},
      .version = {"/bin/sh", "-c", "echo build and run scripts"},
      .compile = {"/bin/sh", "-c",
                  "if [ -f build ]; then ./build || exit; fi; "
                  "[ -f run ] || { echo there is no run script; exit 1; }"},
      .run = {"/bin/sh", "-c", R"(exec ./run "$@")", "run"},
      .environment = {"PATH=/usr/local/bin:/usr/bin:/bin"}};
  return language;
}

}  // namespace grader
