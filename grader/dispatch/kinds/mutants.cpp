#include "judge/repair/mutants.hpp"

#include "dispatch/job_kind.hpp"
#include "model/codec.hpp"
#include "store/reviews.hpp"

// The job is a review, and its program is the solution to change.
namespace grader {
namespace {

std::string run_mutants(const ClaimedJob& claimed, const JobMeans& means) {
  return pack(find_mutants(means.judge, *claimed.problem, claimed.tests,
                           claimed.job.subject.program, means.pause));
}

Record accept_mutants(const JobResult& result) {
  if (std::ssize(result.packed) > 8 * mib) throw Malformed("a list of mutants is too long");
  return [id = result.claimed.job.id,
          packed = pack(unpack<Mutants>(result.packed, Strings::made_harmless))](
             Database& database) { end_review(database, id, "", packed); };
}

Record give_up_mutants(const Job& job, const std::string& cause, Timestamp /*now*/) {
  return [id = job.id, cause](Database& database) { end_review(database, id, cause, ""); };
}

}  // namespace

const JobKind mutants_kind{.name = "mutants",
                           .needs = JobKind::Needs::tests,
                           .programs = own_programs,
                           .run = run_mutants,
                           .accept = accept_mutants,
                           .give_up = give_up_mutants,
                           .durability = Durability::lazy,
                           .is_charged = true};

}  // namespace grader
