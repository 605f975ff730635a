#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/explain/own_source.hpp"
#include "judge/judge.hpp"
#include "model/fields.hpp"

// The judge's side of grader/editor/, which knows all that the search knows of source text.
namespace grader {

/// One small change to a source.
struct SourceEdit {
  std::size_t file = 0;  ///< An index into OwnSource::files().
  std::size_t start = 0;
  std::size_t end = 0;
  std::string text;  ///< Takes the place of those bytes.
  int line = 0;
  std::string kind;  ///< These three are as in a Cause.
  std::string mistake;
  std::string change;
  int rank = 0;     ///< The likeliest have 1.
  std::string key;  ///< Turns it on in the switched build. Empty if it needs a build of its own.
};
GRADER_FIELDS(SourceEdit, file, start, end, text, line, kind, mistake, change, rank, key);

struct SourceEdits {
  std::vector<SourceEdit> list;       ///< The likeliest first.
  std::vector<std::string> switched;  ///< Each own file, with the edits that have a key.
};
GRADER_FIELDS(SourceEdits, list, switched);

struct PrintedText {
  std::string text;
  int place = 0;  ///< The editor's number for the line that printed it, or 0.
};
GRADER_FIELDS(PrintedText, text, place);

/// A wrong output, with where it and the answer first differ.
struct OutputTrace {
  std::vector<PrintedText> printed;
  std::string answer;
  std::int64_t output_offset = 0;
  std::int64_t answer_offset = 0;
  std::string input;
  std::string answers;  ///< The answers of other tests.
  std::string checker;  ///< The checker's name, if it is built in.
};
GRADER_FIELDS(OutputTrace, printed, answer, output_offset, answer_offset, input, answers, checker);

/// A statement whose own text or format is at fault.
struct TextFault {
  std::size_t file = 0;
  int line = 0;
  std::string mistake;
  std::string message;
};
GRADER_FIELDS(TextFault, file, line, mistake, message);

struct RepairAdvice {
  std::vector<SourceEdit> repairs;  ///< All are on the one likeliest line, if there is one.
  std::optional<TextFault> text_fault;
};
GRADER_FIELDS(RepairAdvice, repairs, text_fault);

/// The files that a language's rules name under `edits`. edits/common.yaml describes the keys.
struct EditRules {
  std::map<std::string, std::string> terms;
  std::vector<std::map<std::string, std::vector<std::string>>> edits;
};
GRADER_FIELDS(EditRules, terms, edits);

/// Rules are joined in the files' order; of a term the first counts. Throws InputError.
EditRules load_edit_rules(const std::vector<fs::path>& files);

/// A source that is too large, or that it cannot read, gets no edits and no advice.
class SourceEditor {
 public:
  enum class Purpose { repairs, mutants };

  SourceEditor(Judge& judge, EditRules rules, const OwnSource& source);

  /// How many inputs the language's switched build takes in one run.
  std::size_t inputs_in_a_run() const;
  SourceEdits edits(Purpose purpose) const;
  /// `passing` are the edits that have passed so far.
  RepairAdvice advice(const std::vector<SourceEdit>& passing,
                      const std::optional<OutputTrace>& trace) const;

 private:
  std::optional<std::string> ask(const std::string& question,
                                 const std::vector<SourceEdit>& passing,
                                 const std::optional<OutputTrace>& trace) const;

  Judge& judge_;
  const EditRules rules_;
  std::vector<std::string> texts_;
};

}  // namespace grader
