#include <algorithm>

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/command.hpp"
#include "judge/workspace.hpp"

namespace grader {
namespace {

struct NewOptions {
  std::string id;
  std::optional<std::string> parent;
};

fs::path parent_for(const Config& config, const NewOptions& options) {
  if (!options.parent) {
    prepare_data_folder(config.data);
    fs::create_directories(config.own_problems());
    return config.own_problems();
  }
  fs::path parent = fs::weakly_canonical(fs::absolute(*options.parent));
  std::error_code missing;
  for (const fs::path& folder : config.problem_folders) {
    if (fs::equivalent(folder, parent, missing)) return parent;
  }
  throw InputError("{} is not among the folders under `problems` in {}", *options.parent,
                   config.file.string());
}

ExitCode make_problem(Context& context, const NewOptions& options) {
  if (!is_plain_name(options.id)) {
    throw InputError(
        "\"{}\" cannot be a problem's id: use letters, digits, _ and -, as in two-sums",
        options.id);
  }
  if (std::ranges::count(context.catalog().ids(), options.id) > 0) {
    throw InputError("there is a problem \"{}\" already", options.id);
  }
  const fs::path parent = parent_for(context.config(), options);
  const fs::path folder = parent / options.id;
  const fs::path skeleton = shared_file("skeleton");
  const TempFolder scratch(parent);
  const fs::path draft = scratch / options.id;
  for (const fs::path& file : files_under(skeleton)) {
    fs::create_directories((draft / file).parent_path());
    write_file(draft / file, replaced(read_file(skeleton / file), "@ID@", options.id));
  }
  std::error_code error;
  fs::rename(draft, folder, error);
  if (error) throw InputError("cannot create {}: {}", folder.string(), error.message());

  if (context.json()) {
    print_json({{"problem", options.id}, {"folder", folder.string()}});
  } else {
    print(
        fmt::format("Wrote a working problem to {}\nMake it yours, then run `grader verify {}`.\n",
                    harmless_line(folder.string()), options.id));
  }
  return ExitCode::done;
}

}  // namespace

Command new_command() {
  const auto options = std::make_shared<NewOptions>();
  return {.name = "new",
          .summary = "Write a working skeleton of a new problem",
          .parameters = {{"PROBLEM", &options->id, "Its id, such as two-sums", "", true},
                         {"--in", &options->parent,
                          "A configured folder of problems; the data folder's by default", "DIR"}},
          .run = [options](Context& context) { return make_problem(context, *options); }};
}

}  // namespace grader
