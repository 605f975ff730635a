#pragma once

#include <string>
#include <string_view>

#include "web/call.hpp"

namespace grader::web {

Response json_response(const Json& json, int status = 200);
Response redirect(const std::string& path);
/// The page at `path` then shows `notice`, once.
Response redirect_with_notice(const Call& call, const std::string& path, const std::string& notice);
/// The log-in page then shows `cause` as an error, once.
Response log_in_after_refusal(const Call& call, const std::string& cause);
Response download(const std::string& filename, std::string type, std::string bytes);

/// A template inside the site's frame.
Response page(const Call& call, const std::string& name, const std::string& title, Json view,
              int status = 200);

}  // namespace grader::web
