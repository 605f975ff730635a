#include "cli/command_line.hpp"

#include <algorithm>
#include <csignal>
#include <cstdio>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader {
namespace {

CLI::Option* bind(CLI::App& app, const Parameter& parameter, bool* target) {
  return app.add_flag(parameter.name, *target);
}

CLI::Option* bind(CLI::App& app, const Parameter& parameter, std::vector<std::string>* target) {
  // Taken as they are: CLI11 would read a file named "[a,b]" as a list.
  CLI::Option* option = app.add_option(parameter.name, [target](const CLI::results_t& values) {
    *target = values;
    return true;
  });
  // An option is repeated for more values, so that it leaves the arguments after it alone.
  if (parameter.is_option()) return option->take_all();
  return option->expected(1, -1)->allow_extra_args();
}

CLI::Option* bind(CLI::App& app, const Parameter& parameter, std::optional<std::int64_t>* target) {
  return app.add_option_function<std::string>(
      parameter.name, [target, name = parameter.name](const std::string& text) {
        *target = parse_whole_number(text, name);
      });
}

template <typename Text>
CLI::Option* bind(CLI::App& app, const Parameter& parameter, Text* target) {
  return app.add_option_function<std::string>(
      parameter.name, [target](const std::string& text) { *target = text; });
}

void declare(CLI::App& app, const std::vector<Parameter>& parameters) {
  for (const Parameter& parameter : parameters) {
    std::visit([&](auto* target) { return bind(app, parameter, target); }, parameter.target)
        ->required(parameter.required);
  }
}

/// Declares the options of only those commands that are named, which keeps the start quick.
void declare(CLI::App& app, const std::vector<Command>& commands,
             const std::vector<Parameter>& common, const std::vector<std::string>& arguments) {
  app.require_subcommand(0, 1);
  for (const Command& command : commands) {
    CLI::App& subcommand = *app.add_subcommand(command.name);
    if (std::ranges::count(arguments, command.name) == 0) continue;
    declare(subcommand, command.parameters);
    declare(subcommand, common);
    declare(subcommand, command.subcommands, common, arguments);
  }
}

/// Follows the commands that were named, as far as the first word that one of them did not take.
void follow_commands(const CLI::App& app, const Command& command, Invocation& invocation) {
  invocation.path.push_back(&command);
  for (const std::string& word : app.remaining()) {
    if (word == "--") continue;
    invocation.unknown = word;
    return;
  }
  const std::vector<CLI::App*> named = app.get_subcommands();
  for (const Command& subcommand : command.subcommands) {
    if (!named.empty() && named.front()->get_name() == subcommand.name)
      follow_commands(*named.front(), subcommand, invocation);
  }
}

Invocation parse_invocation(const Command& program, const std::vector<std::string>& arguments) {
  CLI::App app;
  app.allow_extras()->set_version_flag("--version", program_version());
  declare(app, program.parameters);
  declare(app, program.subcommands, program.parameters, arguments);
  Invocation invocation;
  try {
    app.parse(std::vector(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::CallForVersion&) {
    invocation.kind = Invocation::Kind::version;
  } catch (const CLI::Success&) {
    invocation.kind = Invocation::Kind::help;
  } catch (const CLI::ArgumentMismatch& error) {
    // The option's value is missing, or it was given twice. The message starts with "--NAME:".
    invocation.mistake = fmt::format("{} takes one value", split(error.what(), ':').front());
  } catch (const CLI::ParseError& error) {
    invocation.mistake = error.what();
  } catch (const InputError& error) {
    invocation.mistake = error.what();
  }
  follow_commands(app, program, invocation);
  return invocation;
}

}  // namespace

CommandLine::CommandLine(const std::vector<std::string>& arguments)
    : program_{.name = "grader",
               .parameters = {{"--json", &options_.json, "Print one JSON object a line"},
                              {"--data", &options_.data,
                               "The folder for the database and all else that is written", "DIR"},
                              {"--config", &options_.config,
                               "Settings, if not ./config.yaml or the defaults", "FILE"}},
               .subcommands = all_commands()},
      invocation_(parse_invocation(program_, arguments)) {}

bool CommandLine::can_run() const {
  return invocation_.kind == Invocation::Kind::run && !invocation_.unknown &&
         invocation_.mistake.empty() && invocation_.path.back()->subcommands.empty();
}

ExitCode CommandLine::run() const {
  Context context(options_);
  return invocation_.path.back()->run(context);
}

ExitCode with_errors_told(const std::function<ExitCode()>& work) {
  // A closed pipe or a file size limit must come back as an error, so that work is put away.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return work();
  } catch (const OutputClosed&) {
    std::signal(SIGPIPE, SIG_DFL);
    std::raise(SIGPIPE);
    return ExitCode::our_fault;
  } catch (const std::exception& error) {
    std::fputs(fmt::format("grader: {}\n", harmless(error.what())).c_str(), stderr);
    return dynamic_cast<const InputError*>(&error) != nullptr ? ExitCode::bad_input
                                                              : ExitCode::our_fault;
  }
}

std::optional<ExitCode> run_if_understood(const std::vector<std::string>& arguments) {
  const CommandLine line(arguments);
  if (!line.can_run()) return std::nullopt;
  return with_errors_told([&] { return line.run(); });
}

const char* program_version() {
  return GRADER_VERSION;
}

std::int64_t parse_whole_number(std::string_view text, std::string_view what) {
  if (const auto number = whole_number(text)) return *number;
  const bool is_out_of_range = text.find_first_not_of("-0123456789") == std::string_view::npos;
  throw InputError("{} must be a whole number{}, not \"{}\"", what,
                   is_out_of_range ? " from 0 to 2^63 - 1" : "", text);
}

}  // namespace grader
