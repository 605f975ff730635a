#pragma once

#include <functional>

#include "store/database.hpp"

namespace grader {

/// Whatever `changes` stores is one durable transaction: all of it, or none if it throws.
void commit_as_one(Database& database, const std::function<void()>& changes,
                   Durability durability = Durability::durable);

/// Call it where the changes so far can stand by themselves, with no query under way.
using MayCommit = std::function<void()>;

/// For long changes, which must not keep other writers waiting. Those that take under 40 ms, or are
/// inside another transaction, are still all or none.
void commit_in_parts(Database& database, const std::function<void(const MayCommit&)>& changes);

/// Like commit_as_one(), but changes that several threads bring at once share one sync of the disk.
/// `changes` may run on another of those threads, so it must use only the database that it is
/// given.
void commit_in_group(Database& database, const std::function<void(Database&)>& changes);

}  // namespace grader
