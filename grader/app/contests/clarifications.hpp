#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "contest/record.hpp"

namespace grader::app {

/// Returns the clarifications that the reader may see, the latest news first. Only the jury and the
/// team that asked learn whose a question was.
std::vector<Clarification> clarifications_for(const Participation& reader,
                                              const ContestRecord& record);

/// The answers and announcements that the caller has yet to mark as read, the latest first. The
/// jury has none, and nor has someone in no team once the contest is over.
std::vector<Clarification> unread_clarifications(const Caller& caller, const Participation& reader,
                                                 const ContestRecord& record);

/// Returns "ID@TIME", which changes when the answer is corrected.
std::string answer_key(const Clarification& clarification);

/// Each of `keys` is an id or an answer_key(); with none, all are marked. An answer that was
/// corrected since its key was given stays unread. Returns those that are still unread.
std::vector<Clarification> mark_read(const Caller& caller, EventId event,
                                     const std::vector<std::string>& keys);

// `problem` is a label or an id, or empty for the contest as a whole.

Clarification ask_jury(const Caller& caller, EventId event, const std::string& problem,
                       const std::string& text);

/// The answer replaces any earlier one.
Clarification answer_question(const Caller& caller, EventId event, std::int64_t id,
                              const std::string& text, bool to_all);

Clarification announce(const Caller& caller, EventId event, const std::string& problem,
                       const std::string& text);

}  // namespace grader::app
