#pragma once

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/thread_pool.hpp>

#include "web/http/connection_table.hpp"
#include "web/http/server.hpp"

namespace grader::web {

/// Answers a client's requests on the socket's thread, and is in `table` for as long as that lasts.
/// If the table can make no room, it only answers 503. Large bodies are written on `disk`.
void serve_connection(boost::asio::ip::tcp::socket socket, const ServerOptions& options,
                      ConnectionTable& table, boost::asio::thread_pool& disk);

}  // namespace grader::web
