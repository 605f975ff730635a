// What students hand in, and what compilers and programs make of it.
#include <algorithm>

#include "app/review/syntax_files.hpp"
#include "base/encoding.hpp"
#include "base/temp_folder.hpp"
#include "base/unicode.hpp"
#include "catalog/arrangement.hpp"
#include "catalog/program_files.hpp"
#include "fuzz.hpp"
#include "judge/build/includes.hpp"
#include "judge/build/java.hpp"
#include "judge/build/makefile.hpp"
#include "judge/explain/traces.hpp"
#include "lms/problem_files.hpp"
#include "similarity/comparison.hpp"
#include "similarity/passages.hpp"

namespace grader::fuzzing {

/// The input is the files of a solution.
void try_sources(std::string_view bytes) {
  const Config& config = bundled_config();
  const std::vector<SourceFile> files = files_of(bytes);
  for (const SourceFile& file : files) {
    const std::string text = decode_text(file.bytes).value_or("");
    require(is_utf8(text) && text.find('\r') == std::string::npos, "text is UTF-8 with LF");
    require(is_utf8(harmless(preview(file.bytes, 20))), "any bytes can be shown");
  }
  lms::sort_by_problem(files, {{"sum", "Two sum"}, {"max", "Largest"}}, config.languages);
  const Program program = make_program(config, "solution", files, "", config.source_limit);
  const Language& language = config.language(program.language);
  precompilable_headers(layout_of(arranged(config, Problem(), program).program, language),
                        language);
}

/// The input is an extension, two sources and a starter.
void try_similarity(std::string_view bytes) {
  static const app::Lexers lexers;
  const auto parts = parts_of(bytes, 4);
  const similarity::Lexer& lexer = lexers.of(std::string(parts[0]));
  const std::vector one{std::string(parts[1])};
  const std::vector other{std::string(parts[2])};
  const std::vector starter{std::string(parts[3])};
  for (const similarity::Pair& pair : compare(lexer, {{one, 1}, {other, 2}}, starter, 0))
    require(pair.similarity >= 0 && pair.similarity <= 1, "a similarity is a share");
  for (const similarity::Passage& passage : shared_passages(lexer, one, other, starter)) {
    require(passage.a.first >= 1 && passage.a.first <= passage.a.last &&
                passage.a.last <= std::ranges::count(one[0], '\n') + 1,
            "a passage lies within its file");
  }
}

/// The input is what `make --dry-run` printed.
void try_makefile(std::string_view bytes) {
  static const TempFolder folder;
  for (const char* file : {"src/a.c", "lib/b.c", "include/a.h"}) {
    if (!fs::exists(folder / file)) put_file(folder / file, "");
  }
  recipe_for("main", std::string(bytes), folder.path(), "", bundled_config().language("c"));
}

void try_java_class(std::string_view bytes) {
  static const TempFolder folder;
  write_file(folder / "Main.class", bytes);
  entry_class_in(folder.path(), "Main", "Main.java");
}

/// The input is a solution's one file, and then what its compiler or its run printed.
void try_traces(std::string_view bytes) {
  const auto parts = parts_of(bytes, 2);
  const Config& config = bundled_config();
  const Program program = make_program(config, "a", files_of(parts[0]), "", config.source_limit);
  const Language& language = config.language(program.language);
  static std::map<std::string, DiagnosisRules> known;
  if (!known.contains(language.id)) known[language.id] = load_diagnosis_rules(language);
  const DiagnosisRules& rules = known[language.id];
  const OwnSource source(program, program, language);
  const std::string printed(parts[1]);
  const TraceReader reader{rules, source,
                           [&](const std::vector<std::string>&) { return std::string(parts[1]); }};
  reader.fault(printed, true);
  reader.time_spent(printed);
  reader.in_log(rules.compile_errors, printed);
}

}  // namespace grader::fuzzing
