#include "web/http/server.hpp"

#include <thread>
#include <utility>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include "base/error.hpp"
#include "base/log.hpp"
#include "web/http/connection.hpp"
#include "web/http/wire.hpp"

namespace grader::web {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;
using namespace std::chrono_literals;

}  // namespace

class Server::Listener {
 public:
  explicit Listener(ServerOptions options) : options_(std::move(options)) {
    const auto [host, port] = split_address(options_.listen);
    try {
      const tcp::endpoint endpoint = *tcp::resolver(io_).resolve(host, port).begin();
      acceptor_ = tcp::acceptor(io_, endpoint);
    } catch (const boost::system::system_error& error) {
      throw InputError("cannot listen on {}: {}; choose another address with --listen",
                       options_.listen, error.code().message());
    }
    close_on_exec(acceptor_.native_handle());
    acceptor_.non_blocking(true);
  }

  ~Listener() {
    // Posted, so that the answers that are ready go out first.
    asio::post(io_, [this] { io_.stop(); });
    if (thread_.joinable()) thread_.join();
    disk_.join();
  }

  std::string address() const {
    const tcp::endpoint endpoint = acceptor_.local_endpoint();
    const std::string host = endpoint.address().to_string();
    return fmt::format("{}:{}", endpoint.address().is_v6() ? '[' + host + ']' : host,
                       endpoint.port());
  }

  void start() {
    accept();
    thread_ = std::thread([this] { run(); });
  }

 private:
  void run() {
    while (!io_.stopped()) {
      try {
        io_.run();
      } catch (const std::exception& error) {
        log_warning("a connection failed: {}", error.what());
      }
    }
  }

  void accept() {
    acceptor_.async_accept([this](error_code error, tcp::socket socket) {
      if (error) {
        // Out of descriptors, most likely: trying again at once would spin.
        pause_.expires_after(100ms);
        return pause_.async_wait([this](error_code) { accept(); });
      }
      accept();
      // Several at a turn, or busy connections would keep a crowd of new ones waiting.
      for (int i = 1; !error; ++i) {
        close_on_exec(socket.native_handle());
        serve_connection(std::exchange(socket, tcp::socket(io_)), options_, connections_, disk_);
        if (i == 16) break;
        acceptor_.accept(socket, error);
      }
    });
  }

  ServerOptions options_;
  ConnectionTable connections_{static_cast<std::size_t>(connection_budget())};
  asio::thread_pool disk_{4};  ///< It outlives the connections that `io_` holds.
  asio::io_context io_;
  tcp::acceptor acceptor_{io_};
  asio::steady_timer pause_{io_};
  std::thread thread_;
};

Server::Server(ServerOptions options) : listener_(std::make_unique<Listener>(std::move(options))) {}
Server::~Server() = default;
std::string Server::address() const {
  return listener_->address();
}
void Server::start() {
  listener_->start();
}

}  // namespace grader::web
