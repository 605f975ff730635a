#pragma once

// Lets one thread run a program while this process runs no other.
namespace grader {

/// Each run holds one. Taking it waits while another thread has the ExclusiveRunLock.
class SharedRunLock {
 public:
  SharedRunLock();
  SharedRunLock(const SharedRunLock&) = delete;
  ~SharedRunLock();
};

/// Holds back other threads' new runs, and waits a few seconds for those under way to end.
class ExclusiveRunLock {
 public:
  ExclusiveRunLock();
  ExclusiveRunLock(const ExclusiveRunLock&) = delete;
  ~ExclusiveRunLock();
};

}  // namespace grader
