#include "checkers/row_kernels.hpp"

#include <cstring>

#include <endian.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace checkers {
namespace {

/// "0 " as a little-endian 16-bit lane. "1 " differs in the lowest bit alone.
constexpr std::uint16_t zero_and_blank = 0x2030;

std::size_t parse_blocks_portable(const char* blocks, std::size_t count, std::uint32_t* words) {
  constexpr std::uint64_t lanes = 0x0001'0001'0001'0001;
  // Multiplying by this carries bits 0, 16, 32 and 48 to bits 60 to 63.
  constexpr std::uint64_t gather = 0x1000'2000'4000'8000;
  for (std::size_t block = 0; block < count; ++block) {
    std::uint64_t stray = 0;
    std::uint64_t word = 0;
    for (std::size_t offset = 0; offset < block_bytes; offset += 8) {
      std::uint64_t values = 0;
      std::memcpy(&values, blocks + block * block_bytes + offset, 8);
      values = le64toh(values) ^ (lanes * zero_and_blank);
      stray |= values & ~lanes;
      word |= (values * gather >> 60) << (offset / 2);
    }
    if (stray != 0) return block;
    words[block] = static_cast<std::uint32_t>(word);
  }
  return count;
}

// The next two are inlined into each instruction set's version, and vectorised there.

[[gnu::always_inline]] inline int count_bits_portable(const BitRow& row) {
  int count = 0;
  for (std::size_t index = 0; index < BitRow::word_count; index += 2) {
    std::uint64_t pair = 0;
    std::memcpy(&pair, row.words() + index, sizeof pair);
    count += __builtin_popcountll(pair);
  }
  return count;
}

[[gnu::always_inline]] inline bool find_bare_portable(const BitRow* __restrict rows,
                                                      const BitRow& __restrict squares,
                                                      BitRow& __restrict bare) {
  const auto near = [&](std::size_t at) { return rows[1].padded[at] | rows[3].padded[at]; };
  const auto far = [&](std::size_t at) { return rows[0].padded[at] | rows[4].padded[at]; };
  std::uint32_t any = 0;
  for (std::size_t at = 1; at <= BitRow::word_count; ++at) {
    const std::uint32_t covered = rows[2].padded[at] | near(at) << 2 | near(at - 1) >> 30 |
                                  near(at) >> 2 | near(at + 1) << 30 | far(at) << 1 |
                                  far(at - 1) >> 31 | far(at) >> 1 | far(at + 1) << 31;
    bare.padded[at] = squares.padded[at] & ~covered;
    any |= bare.padded[at];
  }
  return any != 0;
}

#ifdef __x86_64__

[[gnu::target("avx2")]] std::size_t parse_blocks_avx2(const char* blocks, std::size_t count,
                                                      std::uint32_t* words) {
  const __m256i zeros = _mm256_set1_epi16(zero_and_blank);
  const __m256i stray = _mm256_set1_epi16(~1);
  for (std::size_t block = 0; block < count; ++block) {
    const auto* halves = reinterpret_cast<const __m256i*>(blocks + block * block_bytes);
    const __m256i low = _mm256_xor_si256(_mm256_loadu_si256(halves), zeros);
    const __m256i high = _mm256_xor_si256(_mm256_loadu_si256(halves + 1), zeros);
    if (_mm256_testz_si256(_mm256_or_si256(low, high), stray) == 0) return block;
    // Packing interleaves the halves' 128-bit lanes; the permutation puts them in order again.
    const __m256i bytes = _mm256_permute4x64_epi64(_mm256_packus_epi16(low, high), 0b11'01'10'00);
    words[block] = static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_slli_epi16(bytes, 7)));
  }
  return count;
}

[[gnu::target("avx2,popcnt")]] int count_bits_avx2(const BitRow& row) {
  return count_bits_portable(row);
}

[[gnu::target("avx2")]] bool find_bare_avx2(const BitRow* __restrict rows,
                                            const BitRow& __restrict squares,
                                            BitRow& __restrict bare) {
  return find_bare_portable(rows, squares, bare);
}

#endif

std::vector<RowKernels> detect_row_kernels() {
  std::vector<RowKernels> kernels;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt")) {
    kernels.push_back({"avx2", parse_blocks_avx2, count_bits_avx2, find_bare_avx2});
  }
#endif
  kernels.push_back({"portable", parse_blocks_portable, count_bits_portable, find_bare_portable});
  return kernels;
}

}  // namespace

const std::vector<RowKernels>& usable_row_kernels() {
  static const std::vector<RowKernels> kernels = detect_row_kernels();
  return kernels;
}

}  // namespace checkers
