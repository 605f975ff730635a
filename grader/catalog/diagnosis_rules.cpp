#include "catalog/diagnosis_rules.hpp"

#include "base/error.hpp"
#include "catalog/yaml.hpp"

namespace grader {
namespace {

std::shared_ptr<const Pattern> compiled_pattern(const Yaml& value) {
  const std::string& expression = value.text();
  try {
    return std::make_shared<const Pattern>(expression);
  } catch (const InputError& error) {
    value.fail(error.what());
  }
}

void add_fault_rules(const Yaml& list, std::vector<FaultRule>& rules) {
  for (const Yaml& item : list.items()) {
    item.allow_keys({"kind", "match", "say"});
    rules.push_back({item["kind"].text(), compiled_pattern(item["match"]), item["say"].text()});
  }
}

void add_rules_file(const Yaml& file, DiagnosisRules& rules) {
  file.allow_keys({"signs", "faults", "warnings", "doubts", "compile_errors", "position", "report",
                   "uncaught", "frame", "reading", "writing", "innermost", "address_space",
                   "addresses", "edits"});
  for (const Yaml& sign : file.get("signs").entries()) {
    rules.signs.push_back({sign.key(), compiled_pattern(sign)});
  }
  add_fault_rules(file.get("faults"), rules.faults);
  add_fault_rules(file.get("warnings"), rules.warnings);
  add_fault_rules(file.get("doubts"), rules.doubts);
  add_fault_rules(file.get("compile_errors"), rules.compile_errors);
  const auto read = [&](std::string_view key, std::shared_ptr<const Pattern>& pattern) {
    if (const Yaml* value = file.find(key); value != nullptr && !pattern) {
      pattern = compiled_pattern(*value);
    }
  };
  read("position", rules.position);
  read("report", rules.report);
  read("uncaught", rules.uncaught);
  read("frame", rules.frame);
  read("reading", rules.reading);
  read("writing", rules.writing);
  if (const Yaml* value = file.find("innermost")) {
    rules.innermost_last |= value->choice({"first", "last"}) == 1;
  }
  if (const Yaml* value = file.find("address_space")) {
    rules.any_address_space |= value->choice({"usual", "any"}) == 1;
  }
  if (rules.addresses.empty()) rules.addresses = file.get("addresses").words();
  if (const Yaml* value = file.find("edits"); value != nullptr && !rules.edits) {
    rules.edits.emplace();
    for (const Yaml& item : value->items()) rules.edits->push_back(item.path());
  }
}

}  // namespace

DiagnosisRules load_diagnosis_rules(const Language& language) {
  DiagnosisRules rules;
  for (const fs::path& file : language.diagnosis) add_rules_file(Yaml::load(file), rules);
  return rules;
}

}  // namespace grader
