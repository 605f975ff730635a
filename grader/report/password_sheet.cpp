#include "report/password_sheet.hpp"

#include "report/csv.hpp"
#include "store/class_accounts.hpp"

namespace grader {

std::string password_sheet_csv(const std::vector<FirstPassword>& sheet) {
  std::string csv = csv_row({"user", "password", "note"});
  for (const auto& [user, password] : sheet) {
    csv += csv_row({user, password.value_or(""), password ? "" : "keeps their password"});
  }
  return csv;
}

}  // namespace grader
