#include "judge/unit/compiled_tests.hpp"

#include <algorithm>
#include <set>

#include "base/digest.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "judge/unit/build_steps.hpp"
#include "judge/unit/driver_run.hpp"
#include "judge/unit/test_text.hpp"
#include "model/pattern.hpp"

namespace grader {
namespace {

using Sources = std::vector<SourceFile>;

constexpr int most_stand_in_rounds = 8;
constexpr const char* include_line = "^[ \t]*#[ \t]*include[ \t]*([<\"]([^>\"]+)[>\"])";

std::string last_part_of(const std::string& name) {
  return fs::path(name).filename().string();
}

Sources together(Sources first, const Sources& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// `source`, and those of `all` that it names, directly or not. No other can change its object.
Sources with_files_named(const SourceFile& source, const Sources& all) {
  Sources needed{source};
  for (std::size_t i = 0; i < needed.size(); ++i) {
    for (const SourceFile& file : all) {
      if (std::ranges::count(needed, file.name, &SourceFile::name) == 0 &&
          needed[i].bytes.find(last_part_of(file.name)) != std::string::npos)
        needed.push_back(file);
    }
  }
  return needed;
}

/// Sends each #include of `file` through a header of its own, which then puts back the
/// assertions that the solution may have redefined. Returns those headers.
Sources guard_includes(SourceFile& file) {
  Sources guards;
  const std::vector<Pattern::Match> includes = Pattern(include_line).all_in(file.bytes);
  for (auto match = includes.rbegin(); match != includes.rend(); ++match) {
    const std::string name = "grader_" + Digest().add(match->groups[1]).hex() + ".h";
    file.bytes.replace(match->start, match->groups[0].size(), "#include \"" + name + '"');
    guards.push_back({fs::path(file.name).replace_filename(name).string(),
                      fmt::format("#pragma push_macro(\"main\")\n#ifndef main\n"
                                  "#define main grader_included_main\n#endif\n#include {}\n"
                                  "#pragma pop_macro(\"main\")\n#include \"grader_assertions.h\"\n",
                                  match->groups[1])});
  }
  return guards;
}

class TestBuilder {
 public:
  TestBuilder(Judge& judge, const Problem& problem, Sources solution, const BuildOptions& options)
      : judge_(judge),
        framework_(framework_named(problem.task.unit.framework)),
        language_(judge.config.language(framework_.languages.front())),
        steps_(judge, framework_),
        tests_(safely_named(problem.task.unit.files, language_)),
        solution_(std::move(solution)),
        kit_(steps_.kit(tests_)),
        limits_(judge.config.compile_limits) {
    limits_.cpu_time = options.time.value_or(limits_.cpu_time);
    limits_.wall_time = std::max(limits_.wall_time, 2 * limits_.cpu_time);
    for (Sources* files : {&tests_, &solution_}) {
      for (SourceFile& file : *files) {
        if (language_.is_header(file.name)) file.bytes = text_or_bytes(file.bytes);
      }
    }
    // Students often hand in their whole project.
    std::erase_if(solution_, [&](const SourceFile& own) {
      const auto is_its_copy = [&](const SourceFile& test) {
        if (test.name == own.name || test.name.starts_with(own.name + '/') ||
            own.name.starts_with(test.name + '/'))
          return true;
        return last_part_of(test.name) == last_part_of(own.name) && language_.takes(own.name);
      };
      const bool is_expected = std::ranges::count(problem.task.unit.solution_files, own.name) > 0;
      return !is_expected && (is_part_of(framework_, own) || holds_tests(framework_, own) ||
                              last_part_of(own.name).starts_with("grader_") ||
                              std::ranges::any_of(tests_, is_its_copy));
    });
  }

  Build build() {
    Digest digest;
    digest.add(kit_.folder.string()).add(framework_.stand_in).add(framework_.reserved);
    for (const SourceFile& file : together(tests_, solution_))
      digest.add(file.name).add(file.bytes);
    const std::string key = digest.add(std::ssize(tests_)).hex();
    const BuildCache cache(judge_.config, judge_.workspace);
    std::optional<BuildCache::Entry> entry = cache.find(key);
    if (!entry) {
      TempFolder draft = judge_.workspace.new_folder();
      const Compilation compilation = build_both(BuildCache::files_in(draft.path()));
      kit_.in_use->require_unchanged();
      entry = compilation.succeeded ? cache.add(key, std::move(draft), compilation)
                                    : BuildCache::Entry{compilation};
    }
    return {.language = &language_,
            .succeeded = entry->compilation.succeeded,
            .log = entry->compilation.log,
            .message = entry->compilation.message,
            .toolchain = steps_.toolchain().version,
            .folder = entry->folder,
            .in_use = entry->in_use};
  }

 private:
  /// The files of one program, as stand-ins and removals have left them.
  struct Part {
    Sources tests;
    std::map<std::string, std::string> unusable;
  };

  /// It tries the signs of every framework, since doctest's and Catch2's tests look alike.
  static bool is_test(const SourceFile& file) {
    return std::ranges::any_of(frameworks(),
                               [&](const Framework& each) { return holds_tests(each, file); });
  }

  Part part_for(bool hidden) const {
    Part part{.tests = tests_};
    std::erase_if(part.tests, [&](const SourceFile& file) {
      // In Java, a hidden class may extend a shown one. In C, two files may use the same names.
      if (hidden) return framework_.links && is_test(file) && !says_hidden(file.name);
      return says_hidden(file.name);
    });
    return part;
  }

  Compilation build_both(const fs::path& folder) {
    Compilation told;
    std::string why_unusable;
    bool has_program = false;
    for (const bool hidden : {false, true}) {
      const auto is_its_test = [&](const SourceFile& file) {
        // A hidden class may inherit all of its tests, and show no sign of them.
        return says_hidden(file.name) == hidden &&
               (hidden ? language_.takes(file.name) : is_test(file));
      };
      if (hidden && std::ranges::none_of(tests_, is_its_test)) continue;
      Part part = part_for(hidden);
      const fs::path place = folder / (hidden ? "hidden" : "shown");
      const Compilation made = framework_.links ? link(part, place) : compile_at_once(part, place);
      if (!hidden) told = made;
      if (!told.succeeded) return told;
      for (const SourceFile& file : tests_) {
        if (made.succeeded || !is_its_test(file)) continue;
        part.unusable.emplace(file.name, made.message + harmless_line(preview(made.log, 400)));
      }
      std::string notes;
      for (const auto& [file, why] : part.unusable) {
        notes += fmt::format("{}\t{}\n", file, why);
        if (!hidden && why_unusable.empty()) why_unusable = fmt::format("{}: {}", file, why);
      }
      if (!made.succeeded || std::ranges::none_of(part.tests, is_its_test)) remove_tree(place);
      has_program = has_program || fs::exists(place);
      fs::create_directories(place);
      write_file(place / "unusable", notes);
    }
    if (has_program) return told;
    if (!why_unusable.empty()) return {.message = why_unusable};
    // Every test is hidden, and a solution's own mistakes must still be told.
    for (const SourceFile& file : solution_) {
      if (!language_.is_header(file.name)) continue;
      Compilation alone = object_of("solution", with_files_named(file, solution_)).compilation;
      if (!alone.succeeded) return alone;
    }
    return told;
  }

  BuildSteps::Step step_for(const std::string& name, Sources files) const {
    return {{name, kit_.folder.string()}, std::move(files), {kit_.folder}, limits_};
  }

  BuildCache::Entry object_of(const std::string& kind, const Sources& files) const {
    BuildSteps::Step step = step_for(kind, files);
    step.arguments.push_back(files.front().name);
    return steps_.cached(step);
  }

  /// Gives up the functions or files of the tests that `failed` blames, so that the rest compile.
  /// False if that cannot help, as when the fault is the solution's own.
  bool give_up_some(Part& part, const Compilation& failed, int round,
                    const std::string& source = "") const {
    std::vector<std::string> names;
    for (const SourceFile& file : part.tests) {
      if (!is_part_of(framework_, file)) names.push_back(file.name);
    }
    const BlamedLines blamed = blamed_lines(failed.log, names);
    if (!failed.message.empty() || (blamed.tests.empty() && blamed.elsewhere.empty())) return false;
    for (const SourceFile& own : solution_) {
      if (blamed.elsewhere.contains(own.name)) return false;
    }
    const auto remove = [&](const std::string& name, const std::string& why) {
      part.unusable.emplace(name, why);
      return std::erase_if(part.tests, [&](const SourceFile& file) { return file.name == name; });
    };
    if (blamed.tests.empty()) return remove(source, blamed.elsewhere.begin()->second) > 0;
    for (const auto& [name, errors] : blamed.tests) {
      const auto file = std::ranges::find(part.tests, name, &SourceFile::name);
      if (file == part.tests.end()) continue;
      const auto text = with_stand_ins(file->bytes, errors, framework_.stand_in);
      if (text && round < most_stand_in_rounds) {
        file->bytes = *text;
      } else {
        remove(source.empty() ? name : source, errors.begin()->second);
      }
    }
    return true;
  }

  Compilation compile_at_once(Part& part, const fs::path& place) const {
    for (int round = 1;; ++round) {
      Sources files = together(part.tests, solution_);
      std::erase_if(files, [&](const SourceFile& file) { return !language_.takes(file.name); });
      if (files.empty()) return {.message = "there is no source file besides the tests"};
      BuildSteps::Step step = step_for("tests", files);
      for (const SourceFile& file : files) step.arguments.push_back(file.name);
      Compilation made = steps_.run(step, place);
      if (made.succeeded) return refusal_of_reserved(place).value_or(made);
      if (!give_up_some(part, made, round)) return made;
    }
  }

  /// A class in the tests' package hides one of the framework's that is imported with a `*`.
  std::optional<Compilation> refusal_of_reserved(const fs::path& place) const {
    const Pattern reserved(framework_.reserved);
    for (const fs::path& name : files_under(place)) {
      const auto is_its_source = [&](const SourceFile& test) {
        return fs::path(test.name).stem() == name.stem();
      };
      if (!reserved.first_in(name.string()) || std::ranges::any_of(tests_, is_its_source)) continue;
      return Compilation{.message = fmt::format("{} is the name of a part of {}; choose another",
                                                name.stem().string(), framework_.name)};
    }
    return std::nullopt;
  }

  BuildCache::Entry object_of_tests(Part& part, const std::string& name) const {
    for (int round = 1;; ++round) {
      const auto source = std::ranges::find(part.tests, name, &SourceFile::name);
      if (source == part.tests.end()) return {{.succeeded = true}};
      Sources files = with_files_named(*source, together(part.tests, solution_));
      for (std::size_t i = files.size(); i-- > 0;) {
        if (std::ranges::count(part.tests, files[i]) == 0 || is_part_of(framework_, files[i]))
          continue;
        const Sources guards = guard_includes(files[i]);
        files.insert(files.end(), guards.begin(), guards.end());
      }
      BuildCache::Entry object = object_of(is_test(*source) ? "tests" : "helper", files);
      if (object.compilation.succeeded || !give_up_some(part, object.compilation, round, name))
        return object;
    }
  }

  Compilation link(Part& part, const fs::path& place) const {
    // Compiled by itself as well, an included file would define everything twice.
    std::set<std::string> included;
    const Pattern include(include_line);
    for (const SourceFile& file : together(part.tests, solution_)) {
      if (is_part_of(framework_, file)) continue;
      for (const Pattern::Match& match : include.all_in(file.bytes))
        included.insert(last_part_of(match.groups[2]));
    }
    BuildSteps::Step step = step_for("link", {});
    step.arguments.emplace_back("{linker}");
    std::vector<BuildCache::Entry> objects;
    std::string log;
    const std::size_t own = solution_.size();
    std::ptrdiff_t own_objects = 0;
    const Sources all = together(solution_, part.tests);
    for (std::size_t i = 0; i < all.size(); ++i) {
      const SourceFile& file = all[i];
      if (!language_.takes(file.name) || is_part_of(framework_, file) ||
          included.contains(last_part_of(file.name)))
        continue;
      BuildCache::Entry object = i < own ? object_of("solution", with_files_named(file, solution_))
                                         : object_of_tests(part, file.name);
      if (!object.compilation.succeeded) return object.compilation;
      if (object.folder.empty()) continue;
      log += object.compilation.log;
      // Of two copies of an inline function the first is kept, which must be that of the tests.
      step.arguments.insert(step.arguments.end() - (i < own ? 0 : own_objects),
                            (object.folder / "object.o").string());
      if (i < own) ++own_objects;
      step.readable.push_back(object.folder);
      objects.push_back(std::move(object));
    }
    Compilation linked = steps_.run(step, place);
    linked.log = log + linked.log;
    return linked;
  }

  Judge& judge_;
  const Framework& framework_;
  const Language& language_;
  const BuildSteps steps_;
  Sources tests_;
  Sources solution_;
  const BuildCache::Entry kit_;
  Limits limits_;
};

}  // namespace

Build build_with_tests(Judge& judge, const Problem& problem, const std::vector<SourceFile>& files,
                       const BuildOptions& options) {
  require_installed(framework_named(problem.task.unit.framework), problem.task.unit.files);
  return TestBuilder(judge, problem, files, options).build();
}

TestProgram test_program_in(const Build& build, bool hidden) {
  const fs::path place = fs::absolute(build.folder) / (hidden ? "hidden" : "shown");
  TestProgram program{.path = place / "program"};
  const std::string notes = fs::exists(place) ? read_file(place / "unusable") : "";
  for (const std::string_view line : split(notes, '\n')) {
    const std::size_t tab = line.find('\t');
    if (tab != std::string::npos)
      program.unusable.emplace(line.substr(0, tab), line.substr(tab + 1));
  }
  return program;
}

}  // namespace grader
