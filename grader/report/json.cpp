#include "model/json.hpp"

#include <nlohmann/json.hpp>

#include "report/render.hpp"

namespace grader {

std::string report_json(const Report& report) {
  return json_line(report);
}

}  // namespace grader
