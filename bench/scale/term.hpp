#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "client.hpp"
#include "support/grader.hpp"

namespace grader::bench {

/// A daemon with no workers, on the last week of the course "cs". That has the assignments week1 to
/// week40 on the problems p1 to p40, with late days, categories and ten sections. Its students are
/// s1, s2 and so on, with those numbers as ids. Each also practises, and is in the contest "cup".
class Term {
 public:
  explicit Term(int size);

  /// Runs a command, and throws unless it ends well.
  void run(const testing::Arguments& arguments) const;

  /// Runs statements beside the daemon.
  void execute(const std::string& sql) const;
  /// The first column of the first row.
  std::string value(const std::string& sql) const;

  static std::string full_name(int id);
  /// A short program in Python. Those of two seeds have little in common.
  static std::string source(unsigned seed);

  const int students;
  testing::Grader grader;
  std::optional<testing::Process> daemon;
  testing::Client admin;
  testing::Client student;               ///< s2
  std::vector<testing::Client> senders;  ///< s11 to s20, who only submit.
};

}  // namespace grader::bench
