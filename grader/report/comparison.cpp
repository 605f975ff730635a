#include "report/comparison.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "model/json.hpp"
#include "report/blocks.hpp"
#include "report/table.hpp"
#include "report/templates.hpp"
#include "report/view.hpp"

namespace grader {
namespace {

constexpr const char* likeness_caveat =
    "This reports likeness and accuses nobody. Code is also alike when the task leaves little "
    "choice, or when people learnt from the same example. Read it, and talk to its authors.";
constexpr std::size_t most_pair_rows = 500;
/// No further pair is shown side by side once the page is this large.
constexpr std::size_t largest_comparison_page = 32 * mib;
constexpr std::size_t passage_colours = 6;

std::string percent_alike(double similarity) {
  return fmt::format("{:.0f}%", std::floor(similarity * 100 + 1e-6));
}

std::string label_of(const ComparedWork& work) {
  std::vector<std::string> remarks;
  if (work.earlier) remarks.push_back(work.to.value_or(""));
  if (work.struck) {
    remarks.push_back(work.unstruck == 0 ? "struck"
                                         : fmt::format("struck, but not {}",
                                                       counted(work.unstruck, "other submission")));
  }
  return remarks.empty() ? work.author : fmt::format("{} ({})", work.author, join(remarks, "; "));
}

/// What a reader must know before they judge the pair or its group. Empty for most.
std::string remark_on(const SimilarPair& pair) {
  if (!pair.is_common)
    return pair.is_short ? "These programs are short, so chance can make them alike." : "";
  return pair.is_short ? "Many have much the same short program. They may have copied it, or it "
                         "may be the obvious solution."
                       : "Many have much the same program. They may have copied it, or it may be "
                         "code that all were given.";
}

std::string cluster_members(const Comparison& comparison, const std::vector<std::size_t>& cluster) {
  std::vector<std::string> names(cluster.size());
  std::ranges::transform(cluster, names.begin(),
                         [&](std::size_t work) { return label_of(comparison.work.at(work)); });
  return join(names, ", ");
}

std::string comparison_summary(const Comparison& comparison) {
  const auto common = std::ranges::find(comparison.pairs, true, &SimilarPair::is_common);
  const auto pairs = static_cast<std::size_t>(common - comparison.pairs.begin());
  const std::size_t clusters =
      common == comparison.pairs.end() ? comparison.clusters.size() : common->cluster;
  const std::size_t groups = comparison.clusters.size() - clusters;
  return fmt::format(
      "Among {}, {}{}{} at least {} alike{}.", counted(comparison.work.size(), "source"),
      groups == 0 ? ""
                  : counted(groups, "group") + (groups == 1 ? " has" : " each have") +
                        " much the same program. Apart from that, ",
      pairs == 0 ? "no pair" : counted(pairs, "pair"), pairs > 1 ? " are" : " is",
      percent_alike(comparison.least), pairs == 0 ? "" : ", in " + counted(clusters, "cluster"));
}

/// Markup for a <pre>. The number of a passage stands beside it, and links to its other side.
std::string marked_lines(const MarkedSource& source, std::size_t file, const std::string& own,
                         const std::string& other) {
  std::string_view text = source.files[file].bytes;
  if (text.ends_with('\n')) text.remove_suffix(1);
  const std::vector<std::string_view> lines = split(text, '\n');
  std::vector<std::size_t> passage_of(lines.size() + 1);
  for (std::size_t i = source.passages.size(); i > 0; --i) {
    const MarkedLines& marked = source.passages[i - 1];
    const auto last = std::min(static_cast<std::size_t>(marked.last), lines.size());
    for (auto line = static_cast<std::size_t>(marked.first); marked.file == file && line <= last;
         ++line) {
      passage_of[line] = i;
    }
  }
  std::string markup;
  for (std::size_t line = 1; line <= lines.size(); ++line) {
    const std::size_t passage = passage_of[line];
    const std::string link =
        passage != passage_of[line - 1] && passage != 0
            ? fmt::format(R"(<a id="{1}-{0}" href="#{2}-{0}">{0}</a>)", passage, own, other)
            : "";
    const std::string code = escape_html(lines[line - 1]);
    markup += passage == 0 ? fmt::format("<span><i>{}</i>{}\n</span>", line, code)
                           : fmt::format("<mark class=\"m{}\">{}<i>{}</i>{}\n</mark>",
                                         passage % passage_colours, link, line, code);
  }
  return markup;
}

nlohmann::json side_view(const ComparedWork& work, const MarkedSource& source,
                         const std::string& own, const std::string& other) {
  nlohmann::json view{{"author", label_of(work)}};
  if (work.submission != 0) view["submission"] = work.submission;
  for (std::size_t file = 0; file < source.files.size(); ++file) {
    view["files"].push_back(
        {{"name", source.files[file].name}, {"markup", marked_lines(source, file, own, other)}});
  }
  return view;
}

}  // namespace

nlohmann::json pairs_json(const Comparison& comparison) {
  using Json = nlohmann::json;
  const auto id_of = [](const ComparedWork& work) {
    return work.submission != 0 ? Json(work.submission) : Json();
  };
  Json pairs = Json::array();
  for (const SimilarPair& pair : comparison.pairs) {
    const ComparedWork& a = comparison.work.at(pair.a);
    const ComparedWork& b = comparison.work.at(pair.b);
    pairs.push_back({{"a", a.author},
                     {"b", b.author},
                     {"similarity", json_number(pair.similarity)},
                     {"cluster", pair.cluster + 1},
                     {"common", pair.is_common},
                     {"short", pair.is_short},
                     {"problem", a.problem.empty() ? Json() : Json(a.problem)},
                     {"a_submission", id_of(a)},
                     {"b_submission", id_of(b)},
                     {"a_struck", a.struck},
                     {"b_struck", b.struck},
                     {"a_from", a.to ? Json(*a.to) : Json()},
                     {"b_from", b.to ? Json(*b.to) : Json()}});
  }
  return pairs;
}

std::string comparison_text(const Comparison& comparison, const TextStyle& style) {
  if (comparison.pairs.empty()) return comparison_summary(comparison) + '\n';
  const bool with_problems = comparison.starters.size() > 1;
  std::vector<TableRow> rows;
  std::string clusters;
  std::size_t seen = 0;
  for (const SimilarPair& pair : comparison.pairs) {
    const ComparedWork& a = comparison.work.at(pair.a);
    const std::vector<std::size_t>& members = comparison.clusters.at(pair.cluster);
    if (pair.cluster == seen && members.size() > 2) {
      const std::string line = fmt::format(
          "Cluster {}{}: {}{}", pair.cluster + 1, with_problems ? ", " + a.problem : "",
          cluster_members(comparison, members), pair.is_common ? ". " + remark_on(pair) : "");
      clusters += block_text(
          wrapped(harmless_line(line), static_cast<int>(members.size()) + 10, style.width), 0);
    }
    seen = std::max(seen, pair.cluster + 1);
    if (pair.is_common) continue;
    TableRow& row = rows.emplace_back(TableRow{
        percent_alike(pair.similarity), harmless_line(label_of(a)),
        harmless_line(label_of(comparison.work.at(pair.b))), std::to_string(pair.cluster + 1)});
    if (with_problems) row.push_back(a.problem);
    row.emplace_back(pair.is_short ? "short" : "");
  }
  std::vector<Column> columns{
      {"Alike", Align::right}, {"One"}, {"Other"}, {"Cluster", Align::right}};
  if (with_problems) columns.push_back({"Problem"});
  columns.push_back({""});
  return (rows.empty() ? "" : table_text(columns, rows, style.colour) + '\n') + clusters +
         comparison_summary(comparison) + '\n' +
         block_text(wrapped(likeness_caveat, 5, style.width), 0);
}

nlohmann::json comparison_view(const Comparison& comparison, const std::string& link,
                               std::size_t linked) {
  nlohmann::json view{{"summary", comparison_summary(comparison)},
                      {"caveat", likeness_caveat},
                      {"notes", comparison.notes},
                      {"clusters", nlohmann::json::array()}};
  if (comparison.pairs.size() > most_pair_rows) {
    view["notes"].push_back(
        fmt::format("The {} pairs that are most alike are listed.", most_pair_rows));
  }
  std::size_t seen = 0;
  for (std::size_t i = 0; i < comparison.pairs.size(); ++i) {
    const SimilarPair& pair = comparison.pairs[i];
    const bool is_first = pair.cluster == seen;
    seen = std::max(seen, pair.cluster + 1);
    // A group comes last, and is shown however many pairs are before it.
    if (i >= most_pair_rows && !(is_first && pair.is_common)) continue;
    if (is_first) {
      const std::vector<std::size_t>& members = comparison.clusters.at(pair.cluster);
      view["clusters"].push_back(
          {{"number", pair.cluster + 1},
           {"size", counted(members.size(), "author")},
           {"problem", comparison.work.at(pair.a).problem},
           {"remark", remark_on(pair)},
           {"members", members.size() > 2 ? cluster_members(comparison, members) : ""}});
    }
    nlohmann::json& cluster = is_first ? view["clusters"].back() : view["clusters"][pair.cluster];
    cluster["pairs"].push_back({{"alike", percent_alike(pair.similarity)},
                                {"a", label_of(comparison.work.at(pair.a))},
                                {"b", label_of(comparison.work.at(pair.b))},
                                {"url", i < linked ? link + std::to_string(i + 1) : ""}});
  }
  return view;
}

nlohmann::json side_by_side_view(const Comparison& comparison, std::size_t pair,
                                 const SideBySide& both) {
  const SimilarPair& shown = comparison.pairs.at(pair);
  const ComparedWork& a = comparison.work.at(shown.a);
  const ComparedWork& b = comparison.work.at(shown.b);
  const std::string left = fmt::format("a{}", pair + 1);
  const std::string right = fmt::format("b{}", pair + 1);
  nlohmann::json sides = nlohmann::json::array();
  sides.push_back(side_view(a, both.a, left, right));
  sides.push_back(side_view(b, both.b, right, left));
  return {{"number", pair + 1},
          {"names", label_of(a) + " and " + label_of(b)},
          {"alike", percent_alike(shown.similarity)},
          {"passages", counted(both.a.passages.size(), "matching part")},
          {"caveat", likeness_caveat},
          {"remark", remark_on(shown)},
          {"sides", sides}};
}

std::string comparison_page(const std::string& title, const Comparison& comparison,
                            const std::vector<SideBySide>& shown) {
  nlohmann::json view{{"title", title}, {"css", read_file(report_page_folder() / "report.css")}};
  std::size_t count = 0;
  for (std::size_t size = 0; count < shown.size() && size < largest_comparison_page; ++count) {
    size += view["shown"]
                .emplace_back(side_by_side_view(comparison, count, shown[count]))
                .dump(-1, ' ', false, nlohmann::json::error_handler_t::ignore)
                .size();
  }
  view["comparison"] = comparison_view(comparison, "#pair-", count);
  return Templates({report_page_folder()}).render("comparison_page", view);
}

}  // namespace grader
