// What the editor's script asks for: to keep a draft, to list its versions, and to read files.

#include "app/submissions/drafts.hpp"

#include <algorithm>
#include <utility>

#include "app/problems/problems.hpp"
#include "app/problems/uploads/zips.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "base/unicode.hpp"
#include "catalog/program_files.hpp"
#include "web/problems/solution_form.hpp"
#include "web/responses.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

Json draft_json(const SavedDraft& draft) {
  // Format 2 kept no times.
  const bool has_time = draft.saved_at != Timestamp{};
  Json json = code_json(draft_of(draft));
  json["saved_at"] = has_time ? Json(format_timestamp(draft.saved_at)) : Json();
  return json;
}

Response store_draft(Call& call) {
  using app::DraftSave;
  const Draft draft = draft_of(call);
  const std::string how = call.query["save"];
  const auto [version, clash] = app::keep_draft(call.caller(), call.parts[0], to_be_saved(draft),
                                                how == "aside"       ? DraftSave::aside
                                                : how == "continued" ? DraftSave::continued
                                                                     : DraftSave::fresh);
  return json_response({{"version", version}, {"clash", clash ? draft_json(*clash) : Json()}});
}

Response list_versions(Call& call) {
  Json versions = Json::array();
  for (const SavedDraft& draft : app::draft_versions(call.caller(), call.parts[0]))
    versions.push_back(draft_json(draft));
  return json_response(versions);
}

/// A loose file takes the place of the tab with its name, or else gets one beside the first.
void join_tabs(std::vector<SourceFile>& tabs, const SourceFile& file) {
  const auto is_alike = [&](const SourceFile& tab) {
    return ("/" + tab.name).ends_with("/" + file.name);
  };
  auto tab = std::ranges::find(tabs, file.name, &SourceFile::name);
  if (tab == tabs.end() && std::ranges::count_if(tabs, is_alike) > 1)
    throw InputError("several of your files are called {}; choose their folder", file.name);
  if (tab == tabs.end()) tab = std::ranges::find_if(tabs, is_alike);
  if (tab != tabs.end()) {
    tab->bytes = file.bytes;
    return;
  }
  const auto depth = [](const SourceFile& one) { return std::ranges::count(one.name, '/'); };
  const fs::path beside = std::ranges::min(tabs, {}, depth).name;
  tabs.push_back({(beside.parent_path() / file.name).string(), file.bytes});
}

Response read_chosen_files(Call& call) {
  const auto problem = app::find_problem(call.caller(), call.parts[0]);
  Draft draft = draft_of(call);
  if (draft.chosen.empty()) throw InputError("choose a file");
  const std::string zip = draft.chosen.size() == 1 ? draft.chosen.front().name : "";
  const std::vector<SourceFile> sent =
      app::unzipped(call.caller(), std::exchange(draft.chosen, {}));
  const auto is_in_folder = [](const SourceFile& file) {
    return file.name.find('/') != std::string::npos;
  };
  const bool joins =
      !draft.tabs.empty() && !has_zip_name(zip) && std::ranges::none_of(sent, is_in_folder);
  if (sent.empty()) throw InputError("{} holds no source file", zip);
  for (const SourceFile& file : sent) {
    if (joins) join_tabs(draft.tabs, file);
  }
  if (!joins) draft.tabs = sent;
  Program program = program_of(call, *problem, draft);
  if (has_zip_name(zip)) program.name = zip;
  std::vector<std::string> left_out;
  for (const SourceFile& file : sent) {
    if (std::ranges::count(program.files, file.bytes, &SourceFile::bytes) == 0 &&
        !is_clutter(call.config(), file.name))
      left_out.push_back(fs::path(file.name).filename().string());
  }
  if (!joins) draft.tabs.clear();
  edit_program(draft, program);
  Json code = code_json(draft);
  code["name"] = harmless_line(fs::path(program.files.front().name).filename().string());
  return json_response(
      {{"code", code}, {"left_out", harmless_line(preview(join(left_out, ", "), 300))}});
}

}  // namespace

Routes draft_routes() {
  constexpr auto pool = &ThreadPools::writes;
  return {{"POST", "/problems/{}/draft", Audience::user, store_draft, pool, BodySize::source,
           Repeat::handled},
          {"GET", "/problems/{}/drafts", Audience::user, list_versions},
          {"POST", "/problems/{}/read", Audience::user, read_chosen_files, pool, BodySize::files,
           Repeat::handled}};
}

}  // namespace grader::web
