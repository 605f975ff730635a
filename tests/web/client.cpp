#include "client.hpp"

#include <array>
#include <memory>

#include <arpa/inet.h>
#include <curl/curl.h>
#include <sys/socket.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/url.hpp"
#include "web/http/form.hpp"

namespace grader::testing {
namespace {

constexpr long patience_seconds = 240;

std::size_t append_to_string(char* bytes, std::size_t /*one*/, std::size_t size, void* text) {
  static_cast<std::string*>(text)->append(bytes, size);
  return size;
}

Fields parse_headers(const std::string& head) {
  Fields headers;
  for (const std::string_view line : split(head, '\n')) {
    const std::size_t colon = line.find(':');
    if (colon != std::string_view::npos)
      headers[lowercase(line.substr(0, colon))] = trimmed(line.substr(colon + 1));
  }
  return headers;
}

}  // namespace

Client Client::with(const std::string& header) const {
  Client client = *this;
  client.headers.push_back(header);
  return client;
}

Reply Client::send(const std::string& method, const std::string& path,
                   const std::string& body) const {
  const std::unique_ptr<CURL, void (*)(CURL*)> curl(curl_easy_init(), curl_easy_cleanup);
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> lines(nullptr, curl_slist_free_all);
  for (const std::string& header : headers)
    lines.reset(curl_slist_append(lines.release(), header.c_str()));
  Reply reply;
  std::string head;
  curl_easy_setopt(curl.get(), CURLOPT_URL, (url + path).c_str());
  curl_easy_setopt(curl.get(), CURLOPT_NOPROXY, "*");
  curl_easy_setopt(curl.get(), CURLOPT_PATH_AS_IS, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_TIMEOUT, patience_seconds);
  curl_easy_setopt(curl.get(), CURLOPT_CUSTOMREQUEST, method.c_str());
  curl_easy_setopt(curl.get(), CURLOPT_HTTPHEADER, lines.get());
  if (method == "POST" || method == "PUT") {
    curl_easy_setopt(curl.get(), CURLOPT_POSTFIELDSIZE, static_cast<long>(body.size()));
    curl_easy_setopt(curl.get(), CURLOPT_POSTFIELDS, body.data());
  }
  curl_easy_setopt(curl.get(), CURLOPT_WRITEFUNCTION, append_to_string);
  curl_easy_setopt(curl.get(), CURLOPT_WRITEDATA, &reply.body);
  curl_easy_setopt(curl.get(), CURLOPT_HEADERDATA, &head);
  if (const CURLcode code = curl_easy_perform(curl.get()); code != CURLE_OK) {
    throw JudgeError("{} {}: {}", method, path, curl_easy_strerror(code));
  }
  long status = 0;
  curl_easy_getinfo(curl.get(), CURLINFO_RESPONSE_CODE, &status);
  reply.status = static_cast<int>(status);
  reply.headers = parse_headers(head);
  if (exchange_observer != nullptr) exchange_observer(method, path, body, reply);
  return reply;
}

Reply Client::post(const std::string& path, const Fields& form) const {
  std::vector<std::string> pairs;
  for (const auto& [name, value] : form) pairs.push_back(name + '=' + url_encoded(value));
  return send("POST", path, join(pairs, "&"));
}

Reply Client::post_json(const std::string& path, const nlohmann::json& body) const {
  return with("Content-Type: application/json").send("POST", path, body.dump());
}

Reply Client::upload(const std::string& path, const std::string& field, const std::string& filename,
                     const std::string& bytes, const Fields& form) const {
  constexpr std::string_view part = "--cut-here\r\nContent-Disposition: form-data; name=";
  std::string body =
      fmt::format("{}\"{}\"; filename=\"{}\"\r\n\r\n{}\r\n", part, field, filename, bytes);
  for (const auto& [name, value] : form)
    body += fmt::format("{}\"{}\"\r\n\r\n{}\r\n", part, name, value);
  return with("Content-Type: multipart/form-data; boundary=cut-here")
      .send("POST", path, body + "--cut-here--\r\n");
}

Socket::Socket(const std::string& url) : fd_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const auto port = static_cast<std::uint16_t>(std::stoi(url.substr(url.rfind(':') + 1)));
  const sockaddr_in address{
      .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  const timeval patience{.tv_sec = patience_seconds};
  setsockopt(fd_.get(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  if (connect(fd_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    throw_errno("cannot connect to {}", url);
  }
}

void Socket::send(std::string_view bytes) const {
  if (::send(fd_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL) < 0) throw_errno("cannot send");
}

std::string Socket::read_until(std::string_view text) {
  std::array<char, 4096> buffer{};
  while (text.empty() || received_.find(text) == std::string::npos) {
    const ssize_t size = recv(fd_.get(), buffer.data(), buffer.size(), 0);
    if (size < 0) throw_errno("nothing more came after \"{}\"", received_);
    if (size == 0) break;
    received_.append(buffer.data(), size);
  }
  return received_;
}

}  // namespace grader::testing
