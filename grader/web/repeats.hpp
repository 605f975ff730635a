#pragma once

// How a form that is sent twice acts once. Every page's forms get a random id as the page goes out.
// A request with the same id, sender, address and content as an earlier one gets that one's answer.

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "web/call.hpp"
#include "web/route.hpp"

namespace grader::web {

/// Puts a new id into each <form method="post"> of a page.
void add_form_ids(std::string& html);

/// Returns a secret that two requests share if, and only if, one repeats the other. It is "" if the
/// form has no id.
std::string form_secret(const Call& call, const Route& route);

/// Throws InputError if the request has an Idempotency-Key that cannot be one. "" if it has none.
std::string idempotency_key(const Request& request);

void keep_answer(const Call& call, const std::string& secret, const Response& response);
std::optional<Response> kept_answer(const Call& call, const std::string& secret);

/// The forms that have no answer yet, with the repeats that wait for it. Safe for several threads.
class PendingForms {
 public:
  using Calls = std::vector<std::shared_ptr<Call>>;

  /// True if `call` is the first, and must end with finish(). Otherwise it now waits.
  bool start(const std::string& secret, const std::shared_ptr<Call>& call);
  /// Ends the form's first request, and returns the repeats that waited for it.
  Calls finish(const std::string& secret);
  void clear();

 private:
  std::mutex mutex_;
  std::map<std::string, Calls> repeats_;
};

}  // namespace grader::web
