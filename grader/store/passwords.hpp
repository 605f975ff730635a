#pragma once

#include <optional>
#include <string>
#include <string_view>

// Hashing and checking take tens of milliseconds and 7 MiB each, and need no database: keep them
// off the I/O thread and outside transactions.
namespace grader {

/// An Argon2id hash with its salt and parameters. The type keeps a password from being stored.
struct PasswordHash {
  std::string text;
};

/// Throws InputError unless the password has 8 to 1024 bytes.
PasswordHash hash_password(std::string_view password);

enum class Mismatch {
  always_slow,  ///< So that the time does not tell who has an account.
  quick         ///< For a caller that hides the time by other means.
};

/// Whether the password is the one that was hashed. It never is if there is no hash.
bool password_matches(const std::optional<PasswordHash>& hash, std::string_view password,
                      Mismatch mismatch = Mismatch::always_slow);

struct GeneratedPassword {
  /// "kfm3-x8tq-w2hd-9npe": easy to copy from paper, and never read as a number by a spreadsheet.
  std::string text;
  PasswordHash hash;
};

/// Makes a random password. It is long enough to need no slow hash, so it is quick to make and to
/// check.
GeneratedPassword generate_password();

bool has_generated_form(std::string_view password);

}  // namespace grader
