#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "web/http/message.hpp"

namespace grader::web {

/// "" if the request has no such cookie.
std::string cookie_of(const Request& request, std::string_view name);

/// Returns a digest of a form's body without its boundaries, which a browser chooses anew each time
/// it sends the form.
std::string form_digest(const Request& request);

struct Upload {
  std::string filename;
  std::string_view bytes;  ///< Points into the request.
};

/// The fields of a query or of a form that a browser posted.
class Form {
 public:
  static Form of_query(std::string_view query);
  /// URL-encoded or multipart. Throws HttpError if the body is neither.
  static Form of_body(const Request& request);

  /// "" if there is no such field.
  std::string operator[](const std::string& name) const;
  bool has(const std::string& name) const { return values_.contains(name); }

  const std::map<std::string, std::string>& values() const { return values_; }
  /// Nothing if no file was chosen.
  std::optional<Upload> file(const std::string& name) const;
  std::vector<Upload> files(const std::string& name) const;

 private:
  void add_part(std::string_view part);

  std::map<std::string, std::string> values_;
  std::multimap<std::string, Upload> files_;
};

}  // namespace grader::web
