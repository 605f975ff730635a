#include "app/problems/uploads/zips.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "cli/full/submit_forms.hpp"

namespace grader {
namespace {

struct FullSubmitOptions : SubmitOptions {
  std::optional<std::string> server;
  std::optional<std::string> class_path;
  std::string encoding;
  std::optional<std::string> sheet;
};

}  // namespace

Command submit_command() {
  const auto options = std::make_shared<FullSubmitOptions>();
  options->read_zip = [](Context& context, const std::string& path) {
    return app::unzipped(context.caller(), {{path, read_user_file(path, app::solution_zip_size)}});
  };
  Command command = plain_submit_command(options);
  command.examples = R"(
grader submit PROBLEM my.cpp
grader submit PROBLEM my.py --language pypy3 --all
grader submit PROBLEM --class homework.zip
grader submit --class download.zip --to cs101/week1 --sheet worksheet.csv
grader submit PROBLEM my.cpp --server https://judge.example.org)";
  command.parameters.push_back({"--server", &options->server,
                                "Send it to a judge elsewhere, with the token in GRADER_TOKEN",
                                "URL"});
  command.parameters.push_back({"--class", &options->class_path,
                                "Grade an LMS download, or each file or subfolder as one student's",
                                "FOLDER-OR-ZIP"});
  command.parameters.push_back(
      {"--encoding", &options->encoding, "Of the names in --class, such as cp866", "E"});
  command.parameters.push_back(
      {"--sheet", &options->sheet,
       "The LMS's sheet for --class: who is who, groups, drafts, late work", "SHEET"});
  command.parameters.front().required = false;
  command.run = [options, submit_here = command.run](Context& context) {
    if (options->class_path && options->server) {
      throw InputError("--class grades on this machine; leave out --server");
    }
    if (options->sheet && !(options->class_path && options->to)) {
      throw InputError("--sheet goes with --class and --to");
    }
    if (options->problem.empty() && !(options->class_path && options->to)) {
      throw InputError("name a problem and a file, as in `grader submit PROBLEM my.cpp`");
    }
    if (options->class_path)
      return submit_class(context, *options, *options->class_path, options->encoding,
                          options->sheet);
    if (!options->encoding.empty()) throw InputError("--encoding goes with --class");
    if (options->server) return submit_remote(context, *options, *options->server);
    return submit_here(context);
  };
  return command;
}

}  // namespace grader
