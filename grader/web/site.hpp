#pragma once

#include <memory>
#include <optional>
#include <string>

namespace grader {

struct Service;

/// The pages and the API, served for as long as this lives.
class Site {
 public:
  /// Listens on the configured address. Throws InputError if it cannot.
  explicit Site(Service& service);
  /// Lets the requests under way end.
  ~Site();

  /// "http://127.0.0.1:8080", with the port that was bound.
  std::string url() const;

  /// A new one-time link that makes the first admin. Nothing if there is an admin.
  std::optional<std::string> first_admin_link();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace grader
