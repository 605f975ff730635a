#include "packages/statement/latex.hpp"

#include <algorithm>
#include <set>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "judge/judge.hpp"
#include "packages/statement/converters.hpp"
#include "packages/statement/statement.hpp"

namespace grader {
namespace {

/// What pandoc's log says that it left out, less what only sets the layout.
std::vector<std::string> left_out_by_pandoc(const std::string& log) {
  const std::vector<std::string> layout = words_of(
      "bgroup egroup begin end centering vspace hspace noindent medskip smallskip bigskip newpage "
      "pagebreak clearpage hfill vfill setlength label small footnotesize scriptsize tiny large "
      "Large normalsize linebreak allowbreak itemsep raggedright quad qquad cline usepackage "
      "nopagebreak");
  std::set<std::string> names;
  for (const std::string_view line : split(log, '\n')) {
    if (line.find("Could not load include file") != std::string_view::npos) {
      names.insert("an \\input whose file is missing");
    }
    constexpr std::string_view marker = "Skipped '\\";
    const std::size_t at = line.find(marker);
    if (at == std::string_view::npos) continue;
    const std::string_view rest = line.substr(at + marker.size());
    const std::string name(rest.substr(0, rest.find_first_of("{['*= \\")));
    if (rest.starts_with("begin{tikz")) names.insert("a TikZ picture");
    if (!name.empty() && std::ranges::count(layout, name) == 0) names.insert('\\' + name);
  }
  return {names.begin(), names.end()};
}

/// LaTeX may leave out a picture's extension.
std::optional<fs::path> picture_meant(const PackageFolder& folder, const fs::path& statement,
                                      std::string_view name) {
  for (const char* extension : {"", ".png", ".jpg", ".jpeg", ".svg", ".pdf"}) {
    fs::path path =
        (statement.parent_path() / (replaced(name, "\"", "") + extension)).lexically_normal();
    if (is_picture(path) && folder.holds(path)) return path;
  }
  return std::nullopt;
}

std::string with_pictures(std::string markdown, const std::string& names, const fs::path& root,
                          Package& package) {
  const PackageFolder folder(root);
  std::vector<std::string> missing;
  int number = 0;
  for (const std::string_view name : split(names, '\n')) {
    const std::string mark = fmt::format("![](picture-{})", ++number);
    if (markdown.find(mark) == std::string::npos) continue;
    const auto path = picture_meant(folder, package.latex->file, name);
    if (!path) missing.emplace_back(name);
    markdown =
        replaced(markdown, mark, path ? fmt::format("![]({})", adopt_picture(*path, package)) : "");
  }
  if (!missing.empty()) {
    package.notes.push_back("pictures left out, being missing or not for browsers: " +
                            preview(join(missing, ", "), 300));
  }
  return markdown;
}

std::string title_in_source(std::string_view source) {
  constexpr std::string_view marker = "\\problemname{";
  const std::size_t at = source.find(marker);
  if (at == std::string_view::npos) return {};
  source.remove_prefix(at + marker.size());
  return std::string(source.substr(0, source.find('}')));
}

}  // namespace

void convert_latex(Judge& judge, const fs::path& root, Package& package) {
  if (!package.latex) return;
  const LatexSource& latex = *package.latex;
  const TempFolder folder = judge.workspace.new_folder();
  write_sources(latex.inputs, folder.path());
  // The preamble joins the first line, so that pandoc's line numbers are the file's.
  write_file(folder / "grader-preamble.tex", read_file(shared_file("helpers") / "preamble.tex"));
  write_file(folder / "grader-statement.tex", "\\input{grader-preamble.tex}" + latex.text);
  std::string title = title_in_source(latex.text);
  try {
    const std::string log = run_pandoc(judge, folder.path(), "from_latex.lua",
                                       {"--from=latex", "--to=gfm+tex_math_dollars",
                                        "--output=statement.md", "grader-statement.tex"});
    title = read_converted(folder.path(), "title.txt");
    const std::string markdown =
        with_pictures(read_converted(folder.path(), "statement.md"),
                      read_converted(folder.path(), "pictures.txt"), root, package);
    package.statement = {"statement.md", markdown};
    if (const auto names = left_out_by_pandoc(log); !names.empty()) {
      package.notes.push_back(fmt::format("{} uses LaTeX that is left out: {}", latex.file.string(),
                                          preview(join(names, ", "), 300)));
    }
  } catch (const InputError& error) {
    package.notes.push_back(fmt::format(
        "{} is not converted, so students see {}: {}", latex.file.string(),
        package.statement.name.ends_with(".pdf") ? "the PDF" : "its source", error.what()));
  }
  if (package.problem.title.empty()) package.problem.title = title;
}

std::string latex_statement(Judge& judge, const std::string& title, const SourceFile& statement) {
  const TempFolder folder = judge.workspace.new_folder();
  const auto convert = [&](const std::string& text, const std::string& format) {
    write_file(folder / "statement", text);
    run_pandoc(judge, folder.path(), "to_latex.lua",
               {"--from=" + format, "--to=latex", "--no-highlight", "--output=statement.tex",
                "statement"});
    return replaced(read_converted(folder.path(), "statement.tex"), "\\tightlist\n", "");
  };
  const std::string name = convert(replaced(replaced(title, "&", "&amp;"), "<", "&lt;"), "html");
  const std::string body =
      convert(text_or_bytes(statement.bytes), statement.name.ends_with(".html")
                                                  ? "html+tex_math_single_backslash"
                                                  : "gfm+tex_math_dollars");
  return fmt::format("\\problemname{{{}}}\n\n{}", trimmed(name), body);
}

}  // namespace grader
