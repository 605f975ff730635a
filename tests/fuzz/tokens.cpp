#include "campus/oidc.hpp"
#include "campus/peer.hpp"
#include "fuzz.hpp"

// The first byte says what the rest is. Nothing here calls another site.
void grader::fuzzing::try_tokens(std::string_view bytes) {
  if (bytes.empty()) return;
  const std::string_view rest = bytes.substr(1);
  const auto parts = parts_of(rest, 2);
  if (bytes[0] == 'k') campus::KeySet(parts[0]).signed_claims(parts[1]);
  if (bytes[0] == 'c') campus::check_claims(campus::json_object(rest, "it"), {"i", "a", "n"}, {});
  if (bytes[0] == 'd') campus::read_discovery(campus::json_object(rest, "it"), "https://i");
  if (bytes[0] == 'u') campus::checked_origin(std::string(rest));
}
