#include "base/digest.hpp"

#include <array>
#include <span>
#include <vector>

#include <endian.h>
#include <sodium.h>

#include "base/error.hpp"

namespace grader {
namespace {

constexpr std::size_t digest_size = 20;

std::string to_hex(std::span<const unsigned char> bytes) {
  std::string text(bytes.size() * 2, '\0');
  sodium_bin2hex(text.data(), text.size() + 1, bytes.data(), bytes.size());
  return text;
}

}  // namespace

void start_sodium() {
  static const bool started = sodium_init() >= 0;
  if (!started) throw JudgeError("cannot start libsodium");
}

struct Digest::State {
  crypto_generichash_state hash;
};

Digest::Digest() : state_(std::make_unique<State>()) {
  start_sodium();
  crypto_generichash_init(&state_->hash, nullptr, 0, digest_size);
}

Digest::Digest(Digest&&) noexcept = default;
Digest::~Digest() = default;

void Digest::absorb(const void* bytes, std::size_t size) {
  crypto_generichash_update(&state_->hash, static_cast<const unsigned char*>(bytes), size);
}

Digest& Digest::add(std::int64_t number) {
  const std::uint64_t portable = htole64(number);
  absorb(&portable, sizeof portable);
  return *this;
}

Digest& Digest::add(std::string_view field) {
  add(std::ssize(field));
  absorb(field.data(), field.size());
  return *this;
}

Digest& Digest::add(const Fd& file) {
  constexpr Bytes step = 128 * kib;
  const Bytes size = file.size();
  add(size);
  for (Bytes offset = 0; offset < size; offset += step) {
    const std::string chunk = file.read_at(offset, step);
    absorb(chunk.data(), chunk.size());
  }
  return *this;
}

std::string Digest::hex() {
  std::array<unsigned char, digest_size> bytes{};
  crypto_generichash_final(&state_->hash, bytes.data(), bytes.size());
  return to_hex(bytes);
}

std::string random_hex(std::size_t bytes) {
  start_sodium();
  std::vector<unsigned char> random(bytes);
  randombytes_buf(random.data(), random.size());
  return to_hex(random);
}

}  // namespace grader
