#pragma once

#include <exception>
#include <string>

#include "web/call.hpp"

namespace grader::web {

struct Refusal {
  int status = 500;
  std::string message;
};

bool is_for_judge0(const Request& request);

/// Whether the request is for an address that scripts use, and so gets its refusals as JSON.
bool wants_json(const Request& request);

/// What to tell the user about `error`. A fault of our own is logged, and told only to an admin.
Refusal refusal_for(const Call& call, const std::exception& error);

/// JSON for a script, and a page for a browser.
Response refusal_response(const Call& call, const Refusal& refusal);

/// Turns a message as the command line words it into a sentence, with a capital and a full stop.
std::string as_sentence(std::string message);

}  // namespace grader::web
