#include "judge/build/compilation.hpp"

#include <algorithm>
#include <csignal>

#include <fcntl.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "judge/build/java.hpp"
#include "judge/build/makefile.hpp"
#include "judge/build/toolchain.hpp"
#include "judge/run/repetition.hpp"
#include "judge/run/scratch.hpp"
#include "model/failure.hpp"
#include "model/pattern.hpp"

namespace grader {
namespace {

using Words = std::vector<std::string>;

constexpr std::size_t longest_compile_log = 16 * kib;

/// What makes a build quicker without changing the program.
struct Shortcuts {
  Words linker_flags;
  std::optional<Precompiled> headers;
  std::optional<fs::path> compiler_cache;

  int count() const {
    return (linker_flags.empty() ? 0 : 1) + (headers ? 1 : 0) + (compiler_cache ? 1 : 0);
  }
};

Shortcuts shortcuts_for(const CompileRequest& request) {
  for (const Linker& linker : request.language.linkers) {
    if (::access(linker.program.c_str(), X_OK) == 0) {
      return {linker.flags, request.precompiled_headers, request.compiler_cache};
    }
  }
  return {{}, request.precompiled_headers, request.compiler_cache};
}

/// Returns the shortcuts that a build needs even when it is repeated without the others.
Shortcuts required_shortcuts(const CompileRequest& request) {
  if (!request.language.compiler_cache.required) return {};
  return {.compiler_cache = request.compiler_cache};
}

Words compiler_cache_flags(const Language& language, const Shortcuts& shortcuts) {
  if (!shortcuts.compiler_cache) return {};
  Words flags = language.compiler_cache.flags;
  for (std::string& flag : flags)
    flag = replaced(flag, "{cache}", shortcuts.compiler_cache->string());
  return flags;
}

Words expansion_of(const std::string& word, const Layout& layout, const Shortcuts& shortcuts) {
  const Words& sources = layout.sources;
  if (word == "{linker}") return shortcuts.linker_flags;
  if (word == "{main_folder_sources}") {
    Words beside_main = sources;
    std::erase_if(beside_main, [&](const fs::path& name) {
      return name.parent_path() != fs::path(sources.front()).parent_path();
    });
    return beside_main;
  }
  if (word != "{sources}") return {replaced(word, "{main}", sources.front())};
  Words words = shortcuts.headers ? shortcuts.headers->flags : Words{};
  words.insert(words.end(), layout.header_flags.begin(), layout.header_flags.end());
  words.insert(words.end(), sources.begin(), sources.end());
  return words;
}

/// One command, or one for each source.
std::vector<Words> compile_commands(const CompileRequest& request, const Shortcuts& shortcuts) {
  Words command;
  for (const std::string& word : request.language.compile) {
    std::ranges::copy(word == "{compiler_cache}" ? compiler_cache_flags(request.language, shortcuts)
                                                 : expansion_of(word, request.layout, shortcuts),
                      std::back_inserter(command));
  }
  if (command.empty()) return {};
  const auto each = std::ranges::find(command, "{each_source}");
  if (each == command.end()) return {command};
  std::vector<Words> commands;
  for (const std::string& source : request.layout.sources) {
    *each = source;
    commands.push_back(command);
  }
  return commands;
}

std::optional<std::string> last_match(const std::string& pattern, const std::string& log) {
  return pattern.empty() ? std::nullopt : Pattern(pattern).last_in(log);
}

/// A compiler that the host killed, or kept from starting a part of itself, has judged nothing.
void blame_host(const RunOutcome& outcome, const Language& language, const std::string& log) {
  if (outcome.stopped_by) return;
  const auto* signalled = std::get_if<Signalled>(&outcome.end);
  if (signalled != nullptr && signalled->signal == SIGKILL) {
    throw JudgeError("the compiler was killed; the machine may be out of memory");
  }
  if (const auto line = last_match(language.compile_errors.host, log)) {
    throw JudgeError("the compiler failed: {}", *line);
  }
}

/// The limit that a failed compiler hit, if any.
std::string limit_message(RunOutcome outcome, const Limits& limits, const Language& language,
                          const std::string& log) {
  // When a subprocess of the compiler hits one of these limits, the compiler removes the file and
  // ends normally. So only its log shows the cause.
  const CompileErrors& errors = language.compile_errors;
  if (!outcome.stopped_by && last_match(errors.files, log)) outcome.stopped_by = Limit::files;
  if (!outcome.stopped_by && last_match(errors.memory, log)) outcome.stopped_by = Limit::memory;
  if (!outcome.stopped_by && outcome.cpu_time <= limits.cpu_time) return {};
  if (outcome.stopped_by == Limit::wall_time && outcome.cpu_time <= limits.cpu_time) {
    return fmt::format("the compiler took more than {} of wall time",
                       format_duration(limits.wall_time));
  }
  const std::optional<Failure> failure = failure_of(outcome, limits, language);
  return failure ? "the compiler " + failure->message : "";
}

void lay_out(const CompileRequest& request) {
  remove_tree(request.folder);
  fs::create_directories(request.folder);
  write_sources(request.layout.files, request.folder);
  for (const SourceFile& file : request.layout.files) {
    if (&request.language != &script_language() && !request.made) break;
    fs::permissions(request.folder / file.name, fs::perms{0755});
  }
}

/// Runs them in turn, until one fails. `output` gets the standard output of the last.
Compilation run_commands(Runner& runner, const CompileRequest& request, const Shortcuts& shortcuts,
                         const std::vector<Words>& commands, std::string* output = nullptr) {
  Compilation compilation{.succeeded = true, .main = request.layout.sources.front()};
  Duration spent{};
  for (const Words& command : commands) {
    fs::create_directories(request.folder / ".tmp");
    RunRequest run = request_in(request.language, request.folder, command, request.limits);
    run.role = Role::tool;
    if (request.made) run = in_scratch(std::move(run), request.folder);
    run.environment.emplace_back("TMPDIR={folder}/.tmp");
    if (shortcuts.headers) run.readable.push_back(shortcuts.headers->folder);
    if (shortcuts.compiler_cache) {
      run.readable.push_back(*shortcuts.compiler_cache);
      std::ranges::copy(request.language.compiler_cache.environment,
                        std::back_inserter(run.environment));
    }
    RunResult result = run_fairly(runner, run);
    remove_tree(request.folder / ".tmp");
    if (output != nullptr) *output = result.output.read_at(0, mib);
    result.outcome.cpu_time = spent += result.outcome.cpu_time;
    const std::string printed =
        result.output.read_at(0, longest_compile_log) + result.outcome.errors;
    compilation.log = preview(compilation.log + printed, request.log.value_or(longest_compile_log));
    if (!failure_of(result.outcome, request.limits, request.language)) continue;

    const std::string log = harmless(printed + "\n" + result.outcome.last_errors);
    if (request.may_blame_host) blame_host(result.outcome, request.language, log);
    compilation.succeeded = false;
    compilation.message = limit_message(result.outcome, request.limits, request.language, log);
    break;
  }
  return compilation;
}

Compilation compile_with(Runner& runner, const CompileRequest& request,
                         const Shortcuts& shortcuts) {
  lay_out(request);
  write_sources(request.layout.forwarding_headers, request.folder);
  return run_commands(runner, request, shortcuts, compile_commands(request, shortcuts));
}

/// An error at a line of the source is the source's. Any other might be a shortcut's. So might a
/// specialization that comes too late, since precompiled headers instantiate their templates early.
bool may_be_a_shortcuts_fault(const Compilation& compilation, const Language& language) {
  return !compilation.succeeded && compilation.message.empty() &&
         (!last_match(language.compile_errors.source, compilation.log) ||
          compilation.log.find(" after instantiation") != std::string::npos);
}

void fail_with(Compilation& compilation, std::string message) {
  compilation.succeeded = false;
  compilation.message = std::move(message);
}

/// Fails a build that made nothing to start. Go, for one, builds a library without complaint.
void require_something_to_start(const CompileRequest& request, Compilation& compilation) {
  const Language& language = request.language;
  if (language.entry == Language::Entry::java_class) {
    const std::string given = request.layout.main_is_given ? request.layout.sources.front() : "";
    if (const std::string& named = request.layout.main_class; !named.empty()) {
      compilation.main = named;
      if (fs::exists(request.folder / (replaced(named, ".", "/") + ".class"))) return;
      // A lone file is renamed, and with it the class that Kotlin makes of it.
      if (request.layout.files.size() > 1) {
        return fail_with(compilation, "there is no class " + named + ", which is the entry point");
      }
    }
    compilation.main = entry_class_in(request.folder, language.main_class, given).value_or("");
    if (compilation.main.empty()) {
      fail_with(compilation, "no class has a `public static void main(String[] args)`");
    }
  } else if (language.run.front() == "./program") {
    const fs::path program = request.folder / "program";
    const std::string start =
        fs::is_regular_file(program) ? Fd::open(program, O_RDONLY).read(4) : "";
    if (start != "\177ELF" && !start.starts_with("#!")) {
      fail_with(compilation, "the compiler made no program to run; is there a main?");
    }
  }
}

/// The files that can be run, and that were not handed in unless they are `named`.
Words programs_made(const CompileRequest& request, const std::string& named) {
  Words found;
  for (const fs::path& name : files_under(request.folder)) {
    const bool is_new =
        std::ranges::count(request.layout.files, name.string(), &SourceFile::name) == 0;
    const bool is_wanted = named.empty() ? is_new && name.extension() != ".so" : name == named;
    if (!is_wanted || harmless_line(name.string()) != name.string()) continue;
    const std::string start = Fd::open(request.folder / name, O_RDONLY).read(18);
    // The type of an ELF file is 1 for an object.
    const bool is_binary = start.size() == 18 && start.starts_with("\177ELF") && start[16] > 1;
    if (is_binary || start.starts_with("#!")) found.push_back(name.string());
  }
  return found;
}

/// The compiler is started by the judge, so no flag or variable of the Makefile's can undo a check.
Compilation compile_as_made(Runner& runner, const CompileRequest& request,
                            const MakeRecipe& recipe) {
  Layout layout = request.layout;
  if (!recipe.sources.empty()) layout = {.sources = recipe.sources};
  std::vector<Words> commands =
      compile_commands({.language = request.language, .layout = layout}, {});
  for (Words& command : commands)
    command.insert(command.end(), recipe.flags.begin(), recipe.flags.end());
  remove_tree(request.folder / "program");
  return run_commands(runner, request, {}, commands);
}

Compilation make_once(Runner& runner, const CompileRequest& request) {
  const SourceFile* makefile = makefile_among(request.layout.files);
  if (makefile == nullptr)
    return {.message = "this problem is built with make; hand in a Makefile too"};
  if (::access(make_program_path, X_OK) != 0)
    throw JudgeError("make is not installed; run: sudo apt-get install make");
  const fs::path start = fs::path(makefile->name).parent_path();
  const std::string named = request.made->empty() ? "" : (start / *request.made).string();
  Words make{make_program_path, "-f", fs::path(makefile->name).filename()};
  if (!start.empty()) make.insert(make.end(), {"-C", start});
  lay_out(request);
  Compilation compilation = run_commands(runner, request, {}, {make});
  if (compilation.succeeded && !named.empty() && programs_made(request, named).empty()) {
    make.push_back(*request.made);
    Compilation second = run_commands(runner, request, {}, {make});
    second.log = preview(compilation.log + second.log, longest_compile_log);
    compilation = std::move(second);
  }
  if (!compilation.succeeded) return compilation;
  const Words programs = programs_made(request, named);
  if (programs.size() != 1) {
    fail_with(compilation, programs.empty() ? "make made no program" +
                                                  (named.empty() ? "" : " named " + *request.made)
                                            : "make made several programs, where one is wanted: " +
                                                  preview(join(programs, ", "), 200));
    return compilation;
  }
  compilation.main = programs.front();
  if (request.language.profile.empty()) return compilation;
  make.insert(make.end(), {"--dry-run", "--always-make", "--print-directory"});
  std::string commands;
  run_commands(runner, request, {}, {make}, &commands);
  return compile_as_made(
      runner, request,
      recipe_for(compilation.main, commands, request.folder, start, request.language));
}

/// Tries three times. A Makefile can imitate every sign of the host's trouble, so a third such
/// failure counts as the Makefile's own.
Compilation compile_by_make(Runner& runner, CompileRequest request) {
  for (int attempt = 1;; ++attempt) {
    request.may_blame_host = attempt < 3;
    try {
      return make_once(runner, request);
    } catch (const JudgeError&) {
      if (!request.may_blame_host) throw;
    }
  }
}

}  // namespace

Compilation compile(Runner& runner, const CompileRequest& request) {
  if (request.layout.sources.empty()) return {.message = "there is no source file"};
  if (request.made) return compile_by_make(runner, request);
  const Shortcuts shortcuts = shortcuts_for(request);
  Compilation compilation = compile_with(runner, request, shortcuts);
  const Shortcuts plain = required_shortcuts(request);
  if (shortcuts.count() > plain.count() &&
      may_be_a_shortcuts_fault(compilation, request.language)) {
    compilation = compile_with(runner, request, plain);
  }
  if (compilation.succeeded) require_something_to_start(request, compilation);
  return compilation;
}

}  // namespace grader
