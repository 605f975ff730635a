#include "store/passwords.hpp"

#include <array>
#include <utility>

#include <sodium.h>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/units.hpp"

namespace grader {
namespace {

constexpr std::size_t shortest_password = 8;
constexpr std::size_t longest_password = 1024;

/// Each hash records its own cost, so the costs below may change without a migration.
struct HashCost {
  unsigned passes = 0;
  std::size_t memory = 0;
};

/// Of the settings that OWASP counts as equally strong, the one that takes the kernel least time.
constexpr HashCost cost_when_chosen{5, 7 * mib};
/// With 78 random bits, a password needs no slow hash to be beyond guessing.
constexpr HashCost cost_when_generated{1, 64 * kib};

// No 0, 1, i, l or o, which look alike. The letters come first.
constexpr std::string_view password_symbols = "abcdefghjkmnpqrstuvwxyz23456789";

PasswordHash argon2id(std::string_view password, HashCost cost) {
  start_sodium();
  std::array<char, crypto_pwhash_argon2id_STRBYTES> text{};
  if (crypto_pwhash_argon2id_str(text.data(), password.data(), password.size(), cost.passes,
                                 cost.memory) != 0) {
    throw JudgeError("there is not enough memory to hash a password");
  }
  return {text.data()};
}

bool is_of_generated_password(const PasswordHash& hash) {
  return crypto_pwhash_argon2id_str_needs_rehash(hash.text.c_str(), cost_when_generated.passes,
                                                 cost_when_generated.memory) == 0;
}

}  // namespace

PasswordHash hash_password(std::string_view password) {
  if (password.size() < shortest_password) {
    throw InputError("a password needs at least {} characters", shortest_password);
  }
  if (password.size() > longest_password) {
    throw InputError("a password may have at most {} bytes", longest_password);
  }
  return argon2id(password, cost_when_chosen);
}

bool password_matches(const std::optional<PasswordHash>& hash, std::string_view password,
                      Mismatch mismatch) {
  if (password.empty() || password.size() > longest_password) return false;
  start_sodium();
  if (hash &&
      crypto_pwhash_argon2id_str_verify(hash->text.c_str(), password.data(), password.size()) == 0)
    return true;
  if (mismatch == Mismatch::always_slow && (!hash || is_of_generated_password(*hash)))
    argon2id(password, cost_when_chosen);
  return false;
}

GeneratedPassword generate_password() {
  constexpr auto letters = static_cast<std::uint32_t>(password_symbols.find('2'));
  start_sodium();
  std::string password(1, password_symbols[randombytes_uniform(letters)]);
  for (int i = 1; i < 16; ++i) {
    if (i % 4 == 0) password += '-';
    password += password_symbols[randombytes_uniform(password_symbols.size())];
  }
  PasswordHash hash = argon2id(password, cost_when_generated);
  return {std::move(password), std::move(hash)};
}

bool has_generated_form(std::string_view password) {
  for (std::size_t i = 0; i < password.size(); ++i) {
    const std::string_view allowed = i % 5 == 4 ? "-" : password_symbols;
    if (allowed.find(password[i]) == std::string_view::npos) return false;
  }
  return password.size() == 19;
}

}  // namespace grader
