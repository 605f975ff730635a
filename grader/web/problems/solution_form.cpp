#include "web/problems/solution_form.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "app/problems/uploads/zips.hpp"
#include "base/digest.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "catalog/solution_rules.hpp"
#include "web/api/json_body.hpp"

namespace grader::web {
namespace {

constexpr std::size_t longest_file_name = 255;

/// The files' extensions overrule a language that none fits, which was likely left as it was.
std::string language_for_files(const Config& config, const std::string& chosen,
                               const std::vector<SourceFile>& files) {
  const auto fits = [&](const Language& language) {
    return std::ranges::any_of(files, [&](const auto& file) { return language.takes(file.name); });
  };
  if (chosen.empty() || fits(config.language(chosen))) return chosen;
  return std::ranges::any_of(config.languages, fits) ? "" : chosen;
}

/// "" unless one folder holds them all.
std::string folder_around(const std::vector<SourceFile>& files) {
  const std::string start = files.front().name.substr(0, files.front().name.find('/') + 1);
  const auto is_in = [&](const SourceFile& file) { return file.name.starts_with(start); };
  return std::ranges::all_of(files, is_in) ? start.substr(0, start.size() - 1) : "";
}

std::string name_for_files(const std::vector<SourceFile>& files) {
  if (files.size() == 1) return fs::path(files.front().name).filename().string();
  const std::string folder = folder_around(files);
  return folder.empty() ? counted(files.size(), "file") : folder;
}

std::vector<SourceFile> tabs_in(const std::string& json) {
  std::vector<SourceFile> tabs;
  if (json.empty()) return tabs;
  const Json list = parse_body(R"({"files":)" + json + "}")["files"];
  for (const Json& file : list)
    tabs.push_back({string_at(file, "name").substr(0, 1024), string_at(file, "source")});
  return tabs;
}

}  // namespace

Draft draft_of(const Call& call) {
  const Form form = Form::of_body(call.request());
  Draft draft{.language = form["language"],
              .text = replaced(form["source"], "\r\n", "\n"),
              .tabs = tabs_in(form["files"])};
  draft.input = replaced(form["input"], "\r\n", "\n");
  draft.tries_input = form["on"] == "input";
  draft.version = whole_number(form["version"]).value_or(0);
  draft.text_is_new = form.has("shown") && form["shown"] != text_digest(draft.text);
  // Without scripts, the text box holds the first file.
  if (!draft.tabs.empty() && form.has("source")) draft.tabs.front().bytes = draft.text;
  if (form.has("author") && form["author"] != call.user_name()) {
    throw HttpError(409, "someone else has logged in since this page was opened; log in again");
  }
  if (form.has("to")) draft.to = form["to"];
  for (const Upload& upload : form.files("file"))
    draft.chosen.push_back(
        {upload.filename.substr(0, longest_file_name), std::string(upload.bytes)});
  return draft;
}

Draft draft_of(const SavedDraft& saved) {
  return {.language = saved.language,
          .text = saved.has_files ? "" : saved.text,
          .tabs = app::tabs_of(saved),
          .version = saved.version};
}

SavedDraft to_be_saved(const Draft& draft) {
  const bool has_files = !draft.tabs.empty();
  return {.language = draft.language,
          .text = has_files ? code_json(draft)["files"].dump() : draft.text,
          .version = draft.version,
          .has_files = has_files};
}

void edit_program(Draft& draft, const Program& program) {
  draft.language = program.language;
  if (program.files.size() == 1 && draft.tabs.empty()) {
    draft.text = text_or_bytes(program.files.front().bytes);
    return;
  }
  draft.tabs = program.files;
  // The files may import each other by the name of the folder that they came in.
  const std::string folder = program.name.substr(0, program.name.rfind(".zip"));
  const bool needs_it =
      draft.tabs.size() > 1 && is_plain_name(folder) && folder_around(draft.tabs).empty();
  for (SourceFile& tab : draft.tabs)
    tab = {(needs_it ? folder + "/" : "") + tab.name, text_or_bytes(tab.bytes)};
}

Json code_json(const Draft& draft) {
  Json files = Json::array();
  for (const SourceFile& tab : draft.tabs)
    files.push_back({{"name", harmless_line(tab.name)}, {"source", to_utf8(tab.bytes, "UTF-8")}});
  return {{"language", draft.language},
          {"source", files.empty() ? to_utf8(draft.text, "UTF-8") : ""},
          {"files", files}};
}

std::string text_digest(const std::string& text) {
  return Digest().add(text).hex();
}

Program program_of(const Call& call, const Problem& problem, const Draft& draft) {
  const Config& config = call.config();
  std::vector<SourceFile> files = draft.chosen.empty() ? draft.tabs : draft.chosen;
  if (files.empty()) {
    if (!problem.task.declared().runs_program)
      throw InputError("choose output files, or a zip of them");
    if (trimmed(draft.text).empty()) throw InputError("paste your source, or choose a file");
    if (draft.language.empty()) throw InputError("choose the language of your code, above it");
    const std::string name = "solution" + config.language(draft.language).extensions.at(0);
    return make_solution(config, problem, name, {{name, draft.text}}, draft.language);
  }
  const std::string name = name_for_files(files);
  if (!draft.chosen.empty() && draft.text_is_new && !trimmed(draft.text).empty()) {
    throw InputError(
        "the form held both new text and the file {}; send the text, or choose the file again",
        files.front().name);
  }
  files = app::unzipped(call.caller(), std::move(files));
  const std::string language = language_for_files(config, draft.language, files);
  return make_solution(config, problem, name, std::move(files), language);
}

}  // namespace grader::web
