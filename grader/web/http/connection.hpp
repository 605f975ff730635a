#pragma once

#include <atomic>

#include <boost/asio/ip/tcp.hpp>

#include "web/http/server.hpp"

namespace grader::web {

/// Answers a client's requests on the socket's thread, and counts in `open` for as long as that
/// lasts. With more than `most` open, it only answers 503.
void serve_connection(boost::asio::ip::tcp::socket socket, const ServerOptions& options,
                      std::atomic<int>& open, int most);

}  // namespace grader::web
