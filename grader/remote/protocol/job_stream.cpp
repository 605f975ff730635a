#include "remote/protocol/job_stream.hpp"

#include "base/digest.hpp"
#include "remote/protocol/session.hpp"
#include "remote/protocol/waiting.hpp"

namespace grader::remote {
namespace {

constexpr const char* stream_name = "GRADER_JOBS";
/// After this many deliveries the daemon takes the job back, and publishes it as a new attempt.
constexpr int most_deliveries = 3;
constexpr Duration longest_stay = std::chrono::hours(1);
constexpr Duration pull_time = std::chrono::seconds(1);
constexpr int pull_slice_ms = 100;

std::int64_t in_nanoseconds(Duration time) {
  return std::chrono::nanoseconds(time).count();
}

std::string consumer_of(const std::string& pool, bool pausable) {
  return pool + (pausable ? "-pausable" : "-main");
}

std::string subject_of(const std::string& pool, bool pausable) {
  return "grader.jobs." + consumer_of(pool, pausable);
}

natsStatus add_stream(const Session& session) {
  const char* subjects = "grader.jobs.*";
  jsStreamConfig config;
  jsStreamConfig_Init(&config);
  config.Name = stream_name;
  config.Subjects = &subjects;
  config.SubjectsLen = 1;
  config.Retention = js_WorkQueuePolicy;
  config.MaxAge = in_nanoseconds(longest_stay);
  return js_AddStream(nullptr, session.jetstream.get(), &config, nullptr, nullptr);
}

void add_consumer(const Session& session, const std::string& pool, bool pausable, Duration lease) {
  const std::string name = consumer_of(pool, pausable);
  // Adding one that exists counts as a second consumer of its subject, which a work queue refuses.
  jsConsumerInfo* existing = nullptr;
  const natsStatus found = js_GetConsumerInfo(&existing, session.jetstream.get(), stream_name,
                                              name.c_str(), nullptr, nullptr);
  jsConsumerInfo_Destroy(existing);
  if (found == NATS_OK) return;

  const std::string subject = subject_of(pool, pausable);
  jsConsumerConfig config;
  jsConsumerConfig_Init(&config);
  config.Durable = name.c_str();
  config.FilterSubject = subject.c_str();
  config.DeliverPolicy = js_DeliverAll;
  config.AckPolicy = js_AckExplicit;
  config.AckWait = in_nanoseconds(lease);
  config.MaxDeliver = most_deliveries;
  // The defaults would cap a pool at 512 slots.
  config.MaxWaiting = config.MaxAckPending = 1'000'000;
  require_ok(
      js_AddConsumer(nullptr, session.jetstream.get(), stream_name, &config, nullptr, nullptr),
      "make a consumer on the broker");
}

}  // namespace

std::shared_ptr<Session> JobStream::session_with_stream() {
  auto session = broker_.session();
  if (prepared_on_.lock() == session) return session;
  if (!emptied_) js_DeleteStream(session->jetstream.get(), stream_name, nullptr, nullptr);
  const natsStatus status = add_stream(*session);
  if (status == NATS_NO_RESPONDERS) {
    throw InputError("the broker at {} has no JetStream; start it with `nats-server --jetstream`",
                     broker_.address().url());
  }
  require_ok(status, "make the stream of jobs on the broker");
  emptied_ = true;
  prepared_on_ = session;
  pools_.clear();
  return session;
}

void JobStream::prepare() {
  const std::lock_guard lock(mutex_);
  session_with_stream();
}

void JobStream::prepare(const std::string& pool) {
  const std::lock_guard lock(mutex_);
  const auto session = session_with_stream();
  if (pools_.contains(pool)) return;
  for (const bool pausable : {false, true}) {
    add_consumer(*session, pool, pausable, lease_);
  }
  pools_.insert(pool);
}

void JobStream::doubt() {
  const std::lock_guard lock(mutex_);
  prepared_on_.reset();
}

void JobStream::publish(const std::string& pool, bool pausable, std::string_view offer) {
  const natsStatus status =
      js_Publish(nullptr, broker_.session()->jetstream.get(), subject_of(pool, pausable).c_str(),
                 offer.data(), static_cast<int>(offer.size()), nullptr, nullptr);
  if (status != NATS_OK) doubt();
  require_ok(status, "publish a job");
}

// libnats's own fetch cannot be cancelled, and one that times out leaves its request standing, so
// that a job may go to a slot that is busy. A request ends for certain with its own inbox.
std::optional<Delivery> Delivery::pull(const Broker& broker, const std::string& pool, bool pausable,
                                       const std::function<bool()>& wanted) {
  Delivery delivery;
  const auto session = delivery.session_ = broker.session();
  const std::string inbox = "_INBOX." + random_hex(12);
  const NatsSubscription subscription = session->subscribe(inbox);
  const std::string subject =
      fmt::format("$JS.API.CONSUMER.MSG.NEXT.{}.{}", stream_name, consumer_of(pool, pausable));
  const std::string wish = fmt::format(R"({{"batch":1,"expires":{}}})", in_nanoseconds(pull_time));
  require_ok(natsConnection_PublishRequestString(session->connection.get(), subject.c_str(),
                                                 inbox.c_str(), wish.c_str()),
             "ask for a job");

  const auto deadline = SteadyClock::now() + pull_time * 3 / 2;
  natsMsg* next = nullptr;
  natsStatus status = NATS_TIMEOUT;
  while (status == NATS_TIMEOUT) {
    if (!wanted() || SteadyClock::now() > deadline) return std::nullopt;
    status = natsSubscription_NextMsg(&next, subscription.get(), pull_slice_ms);
  }
  require_ok(status, "ask for a job");
  const NatsMessage message(next);
  if (natsMsg_GetReply(next) == nullptr) {
    const char* code = "";
    natsMsgHeader_Get(next, "Status", &code);
    if (std::string_view(code) == "408") return std::nullopt;
    throw Unreachable("the broker answers a request for a job with the status {}", code);
  }
  delivery.offer_ = body_of(message);
  delivery.ack_subject_ = natsMsg_GetReply(next);
  return delivery;
}

void Delivery::still_working() const {
  session_->send(ack_subject_.c_str(), "+WPI");
}

void Delivery::done() const {
  session_->send(ack_subject_.c_str(), "+ACK");
}

void Delivery::leave_to_others() const {
  session_->send(ack_subject_.c_str(), "-NAK");
}

}  // namespace grader::remote
