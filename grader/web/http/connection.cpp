#include "web/http/connection.hpp"

#include <algorithm>
#include <atomic>
#include <optional>
#include <utility>

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/buffer_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>

#include "base/clock.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "web/http/arrival.hpp"
#include "web/http/spool.hpp"
#include "web/http/wire.hpp"

namespace grader::web {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using namespace std::chrono_literals;

constexpr std::uint32_t head_limit = 16 * kib;
constexpr std::size_t chunk_size = 16 * kib;
constexpr std::size_t largest_chunk = 256 * kib;
constexpr Bytes bytes_per_request_time = 8 * mib;
constexpr auto longest_pause_in_download = 10min;
constexpr std::size_t stream_backlog_limit = 4 * mib;

class HttpConnection final : public Exchange, public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(tcp::socket socket, const ServerOptions& options, ConnectionTable& table,
                 asio::thread_pool& disk)
      : socket_(std::move(socket)),
        timer_(socket_.get_executor()),
        options_(options),
        table_(table),
        disk_(disk) {
    error_code ignored;
    socket_.set_option(tcp::no_delay(true), ignored);
    peer_ = socket_.remote_endpoint(ignored).address().to_string();
  }
  ~HttpConnection() override {
    table_.remove(id_);
    drop_spool();
  }

  void start() {
    id_ = table_.add([weak = weak_from_this()] {
      if (const auto self = weak.lock()) self->close();
    });
    read_head();
  }

  void read_head() {
    request_ = {};
    identified_ = false;
    drop_spool();
    buffer_.shrink_to_fit();
    parser_.emplace();
    parser_->header_limit(head_limit);
    parser_->body_limit(unlimited);
    began_ = std::chrono::steady_clock::now();
    allow_time_for(0);
    http::async_read_header(socket_, buffer_, *parser_, then(&HttpConnection::on_head));
  }

  /// Answers without asking the application, and closes.
  void refuse(int status, std::string_view message) {
    keep_alive_ = false;
    write_response(plain_refusal(status, message));
  }

  /// Answers 503 and closes at once, since it has no place in the table in which to linger.
  void turn_away() {
    const Response busy =
        plain_refusal(503, "the judge has too many connections; try again in a second");
    error_code ignored;
    socket_.non_blocking(true, ignored);
    chunk_.resize(chunk_size);
    socket_.read_some(asio::buffer(chunk_), ignored);
    const std::string text = response_head(busy, reason_of(busy), Framing::last) + busy.body;
    socket_.write_some(asio::buffer(text), ignored);
    close();
  }

  const Request& request() const override { return request_; }

  void identify(const std::string& user) override {
    identified_ = true;
    ever_identified_ = true;
    table_.move(id_, {Group::Kind::user, user});
  }

  bool is_closed() const override { return closed_; }

  void read_body(Bytes limit, std::function<void(Body)> done) override {
    on_io_thread([this, limit, done = std::move(done)] {
      if (parser_->content_length().value_or(0) > static_cast<std::uint64_t>(limit)) {
        return done(Body::too_large);
      }
      if (!identified_) table_.move(id_, {Group::Kind::anonymous_idle});
      body_limit_ = limit;
      on_body_ = done;
      spool_ = std::make_shared<Spool>(options_.scratch);
      if (lowercase(request_.header("expect")) == "100-continue")
        write("HTTP/1.1 100 Continue\r\n\r\n");
      buffer_.reserve(chunk_size);
      read_chunk();
    });
  }

  void respond(Response response) override {
    on_io_thread([this, response = std::move(response)] {
      if (!identified_) table_.move(id_, {Group::Kind::anonymous_idle});
      if (response.delay <= Duration::zero()) return write_response(response);
      timer_.expires_after(response.delay);
      timer_.async_wait([self = shared_from_this(), response](error_code error) {
        if (!error) self->write_response(response);
      });
    });
  }

  void start_stream(Response head, std::shared_ptr<void> companion) override {
    on_io_thread([this, head = std::move(head), companion = std::move(companion)] {
      companion_ = companion;
      ping_ = head.type == "text/event-stream" ? ": ping\n\n" : "\n";
      write(response_head(head, reason_of(head), Framing::until_close));
      ping_later();
      discard_input();
    });
  }

  void send(std::string text) override {
    on_io_thread([this, text = std::move(text)] {
      if (waiting_.size() > stream_backlog_limit) return close();
      write(text);
    });
  }

  void end_stream() override {
    on_io_thread([this] { after_writing(Next::close); });
  }

  void start_pieces(Response head) override {
    on_io_thread([this, head = std::move(head)]() mutable {
      if (takes_chunks()) head.headers["Transfer-Encoding"] = "chunked";
      write(response_head(head, reason_of(head), Framing::until_close));
    });
  }

  void send_piece(std::string bytes, std::function<void()> when_sent) override {
    on_io_thread([this, bytes = std::move(bytes), when_sent = std::move(when_sent)] {
      if (closed_) return;
      if (!bytes.empty())
        write(takes_chunks() ? fmt::format("{:x}\r\n{}\r\n", bytes.size(), bytes) : bytes);
      if (!when_sent && takes_chunks()) write("0\r\n\r\n");
      on_piece_sent_ = when_sent;
      next_ = when_sent ? Next::piece : Next::linger;
      at(std::chrono::steady_clock::now() + longest_pause_in_download, &HttpConnection::close);
      if (writing_.empty()) on_written({});
    });
  }

 private:
  enum class Next { nothing, piece, request, linger, close };
  using Group = ConnectionTable::Group;
  using Completion = std::function<void(error_code, std::size_t)>;

  static std::string_view reason_of(const Response& response) {
    const auto reason = http::obsolete_reason(http::int_to_status(response.status));
    return {reason.data(), reason.size()};
  }

  bool takes_chunks() const { return parser_->get().version() >= 11; }

  Completion then(void (HttpConnection::*step)(error_code)) {
    return
        [self = shared_from_this(), step](error_code error, std::size_t) { (*self.*step)(error); };
  }

  void on_io_thread(std::function<void()> work) {
    asio::post(timer_.get_executor(),
               [self = shared_from_this(), work = std::move(work)] { work(); });
  }

  /// Setting the timer again, or cancel_timer(), overrules a wait that has already ended too.
  void at(std::chrono::steady_clock::time_point time, void (HttpConnection::*step)()) {
    timer_.expires_at(time);
    timer_.async_wait([weak = weak_from_this(), step, time](error_code error) {
      const auto self = weak.lock();
      if (self && !error && self->timer_.expiry() == time) (*self.*step)();
    });
  }

  void cancel_timer() { timer_.expires_at(std::chrono::steady_clock::time_point::max()); }

  void allow_time_for(Bytes size) {
    at(began_ + options_.request_time * (1 + size / bytes_per_request_time),
       &HttpConnection::close);
  }

  void close() {
    error_code ignored;
    socket_.close(ignored);
    closed_ = true;
    table_.remove(id_);
    cancel_timer();
    companion_.reset();
    on_piece_sent_ = nullptr;
    on_body_ = nullptr;
  }

  void on_read_error(error_code error) {
    on_body_ = nullptr;
    if (error == http::error::header_limit)
      return refuse(431, "the request's headers are too long");
    const bool malformed =
        error.category() == make_error_code(http::error::bad_method).category() &&
        error != http::error::end_of_stream;
    if (malformed) return refuse(400, "the request is not valid HTTP: " + error.message());
    close();
  }

  Timestamp note_arrival() { return arrival_.observe(socket_state(socket_.native_handle())); }

  void on_head(error_code error) {
    if (error) return on_read_error(error);
    cancel_timer();
    table_.move(id_, {Group::Kind::anonymous_request});
    const auto& head = parser_->get();
    request_ = {.method = std::string(head.method_string()),
                .target = std::string(head.target()),
                .peer = peer_,
                .arrived_at = note_arrival(),
                .has_body = !parser_->is_done()};
    for (const auto& field : head) {
      add_header(request_, std::string(field.name_string()), std::string(field.value()));
    }
    keep_alive_ = head.keep_alive() && head.version() >= 11;
    options_.on_request(shared_from_this());
  }

  void read_chunk() {
    allow_time_for(spool_->size());
    note_arrival();
    // Each chunk of a large body goes to another thread and back, so they grow with it.
    chunk_.resize(std::clamp<std::size_t>(spool_->size() / 8, chunk_size, largest_chunk));
    parser_->get().body().data = chunk_.data();
    parser_->get().body().size = chunk_.size();
    http::async_read(socket_, buffer_, *parser_, then(&HttpConnection::on_chunk));
  }

  void on_chunk(error_code error) {
    if (error && error != http::error::need_buffer) return on_read_error(error);
    cancel_timer();
    const std::string_view bytes(chunk_.data(), chunk_.size() - parser_->get().body().size);
    // A body that has come whole is passed on, even if the connection closes while it is written.
    const std::function<void(Body)> done = on_body_;
    if (!done) return;
    if (spool_->size() + std::ssize(bytes) > body_limit_) return on_stored(Body::too_large, done);
    if (parser_->is_done()) request_.arrived_at = note_arrival();
    if (!spool_->needs_disk(std::ssize(bytes))) return on_stored(store(bytes), done);
    asio::post(disk_, [this, self = shared_from_this(), bytes, done] {
      on_io_thread([this, outcome = store(bytes), done] { on_stored(outcome, done); });
    });
  }

  Body store(std::string_view bytes) try {
    spool_->append(bytes);
    if (parser_->is_done()) request_.body = spool_->finish();
    return Body::received;
  } catch (const std::system_error& failure) {
    log_warning("cannot receive a request: {}", failure.what());
    return Body::no_room;
  }

  void on_stored(Body outcome, const std::function<void(Body)>& done) {
    if (outcome == Body::received && !parser_->is_done()) {
      if (!closed_) read_chunk();
      return;
    }
    if (!identified_) table_.move(id_, {Group::Kind::anonymous_request});
    std::string().swap(chunk_);
    buffer_.shrink_to_fit();
    on_body_ = nullptr;
    done(outcome);
  }

  /// Freeing a large file takes as long as many writes.
  void drop_spool() {
    if (spool_ && spool_->needs_disk(0)) asio::post(disk_, [spool = std::move(spool_)] {});
    spool_ = nullptr;
  }

  void write_response(const Response& response) {
    const bool again = keep_alive_ && parser_->is_done();
    std::string text =
        response_head(response, reason_of(response), again ? Framing::keep_alive : Framing::last);
    if (request_.method != "HEAD") text += response.body;
    write(text);
    after_writing(again ? Next::request : Next::linger);
  }

  void write(const std::string& text) {
    waiting_ += text;
    if (writing_.empty()) on_written({});
  }

  void after_writing(Next next) {
    next_ = next;
    began_ = std::chrono::steady_clock::now();
    allow_time_for(std::ssize(writing_));
    if (writing_.empty()) on_written({});
  }

  void on_written(error_code error) {
    if (error || closed_) return close();
    std::string().swap(writing_);
    writing_.swap(waiting_);
    if (!writing_.empty()) {
      return asio::async_write(socket_, asio::buffer(writing_), then(&HttpConnection::on_written));
    }
    const Next next = std::exchange(next_, Next::nothing);
    if (next == Next::piece) {
      cancel_timer();
      std::exchange(on_piece_sent_, nullptr)();
    }
    if (next == Next::request) await_request();
    if (next == Next::close) close();
    if (next == Next::linger) linger();
  }

  void await_request() {
    table_.move(id_, {ever_identified_ ? Group::Kind::known_idle : Group::Kind::anonymous_idle});
    arrival_ = ArrivalTime(system_clock().now());
    read_head();
  }

  /// Closing with input unread would reset the connection, and the client would lose the answer.
  void linger() {
    error_code ignored;
    socket_.shutdown(tcp::socket::shutdown_send, ignored);
    at(std::chrono::steady_clock::now() + 5s, &HttpConnection::close);
    discard_input();
  }

  /// Also how a stream learns that its reader has gone.
  void discard_input(error_code error = {}) {
    if (error) return close();
    chunk_.resize(companion_ ? 64 : chunk_size);
    socket_.async_read_some(asio::buffer(chunk_), then(&HttpConnection::discard_input));
  }

  /// Proxies close a stream that stays silent.
  void ping_later() { at(std::chrono::steady_clock::now() + 15s, &HttpConnection::ping); }

  void ping() {
    write(ping_);
    ping_later();
  }

  tcp::socket socket_;
  asio::steady_timer timer_;
  const ServerOptions& options_;
  ConnectionTable& table_;
  asio::thread_pool& disk_;
  ConnectionTable::Id id_ = 0;
  std::atomic<bool> identified_ = false;  ///< For the present request.
  std::atomic<bool> ever_identified_ = false;
  std::atomic<bool> closed_ = false;
  ArrivalTime arrival_;
  std::string peer_;
  boost::beast::flat_buffer buffer_{2 * std::size_t{head_limit}};
  std::optional<http::request_parser<http::buffer_body>> parser_;
  std::chrono::steady_clock::time_point began_;
  Request request_;
  bool keep_alive_ = false;
  std::string chunk_;
  std::shared_ptr<Spool> spool_;
  Bytes body_limit_ = 0;
  std::function<void(Body)> on_body_;
  std::function<void()> on_piece_sent_;
  std::string writing_;
  std::string waiting_;
  Next next_ = Next::nothing;
  std::shared_ptr<void> companion_;
  const char* ping_ = "";
};

}  // namespace

void serve_connection(tcp::socket socket, const ServerOptions& options, ConnectionTable& table,
                      asio::thread_pool& disk) {
  const auto connection = std::make_shared<HttpConnection>(std::move(socket), options, table, disk);
  if (table.make_room()) return connection->start();
  connection->turn_away();
}

}  // namespace grader::web
