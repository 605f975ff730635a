#include "web/http/media_type.hpp"

#include <map>

#include "base/text.hpp"

namespace grader::web {

std::string media_type_of(const fs::path& file) {
  static const std::map<std::string, std::string> types{
      {".css", "text/css; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".woff2", "font/woff2"},
      {".pdf", "application/pdf"},
      {".png", "image/png"},
      {".jpg", "image/jpeg"},
      {".jpeg", "image/jpeg"},
      {".gif", "image/gif"},
      {".webp", "image/webp"},
      {".svg", "image/svg+xml"},
  };
  const auto found = types.find(lowercase(file.extension().string()));
  return found == types.end() ? "" : found->second;
}

}  // namespace grader::web
