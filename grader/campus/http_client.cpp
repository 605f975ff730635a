#include "campus/http_client.hpp"

#include <array>
#include <cstdlib>
#include <exception>
#include <memory>
#include <utility>

#include <curl/curl.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace grader {
namespace {

constexpr long connect_seconds = 15;
/// An event stream has a heartbeat every 15 seconds.
constexpr std::chrono::seconds longest_silence(60);

class Transfer {
 public:
  explicit Transfer(const HttpRequest& request) : request_(request) {
    if (!handle_) throw JudgeError("libcurl cannot start");
    if (!request.token.empty()) add_header("Authorization: Bearer " + request.token);
    for (const std::string& line : request.headers) add_header(line);
    if (!request.body.empty()) {
      add_header("Content-Type: " + request.type);
      add_header("Expect:");
      set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.body.size()));
      set(CURLOPT_POSTFIELDS, request.body.c_str());
    }
    if (!request.method.empty()) set(CURLOPT_CUSTOMREQUEST, request.method.c_str());
    if (request.avoids_proxy) set(CURLOPT_NOPROXY, "*");
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_TIMEOUT_MS,
        static_cast<long>(
            std::chrono::ceil<std::chrono::milliseconds>(request.time_limit).count()));
    set(CURLOPT_URL, request.url.c_str());
    set(CURLOPT_HTTPHEADER, headers_.get());
    // For a school's own certificate authority.
    if (const char* trusted = std::getenv("SSL_CERT_FILE")) set(CURLOPT_CAINFO, trusted);
    set(CURLOPT_USERAGENT, "grader");
    set(CURLOPT_CONNECTTIMEOUT, connect_seconds);
    set(CURLOPT_ERRORBUFFER, error_.data());
    set(CURLOPT_WRITEFUNCTION, &Transfer::receive);
    set(CURLOPT_WRITEDATA, this);
    set(CURLOPT_NOPROGRESS, 0L);
    set(CURLOPT_XFERINFOFUNCTION, &Transfer::is_silent);
    set(CURLOPT_XFERINFODATA, this);
  }

  HttpReply perform() {
    const CURLcode code = curl_easy_perform(handle_.get());
    if (thrown_) std::rethrow_exception(thrown_);
    if (code != CURLE_OK) {
      if (request_.stop.stop_requested()) throw ConnectionError("the judge is stopping", true);
      const char* cause = code == CURLE_ABORTED_BY_CALLBACK ? "it has been silent for a minute"
                          : error_[0] != '\0'               ? error_.data()
                                                            : curl_easy_strerror(code);
      throw ConnectionError(cause, info<long>(CURLINFO_REQUEST_SIZE) > 0);
    }
    reply_.status = info<long>(CURLINFO_RESPONSE_CODE);
    reply_.retry_after = std::chrono::seconds(info<curl_off_t>(CURLINFO_RETRY_AFTER) % 86400);
    if (const char* url = info<char*>(CURLINFO_REDIRECT_URL)) reply_.redirect = url;
    for (curl_header* header = nullptr;
         (header = curl_easy_nextheader(handle_.get(), CURLH_HEADER, -1, header)) != nullptr;) {
      if (lowercase(header->name) != "link") continue;
      reply_.links.append(reply_.links.empty() ? "" : ", ").append(header->value);
    }
    return reply_;
  }

 private:
  using Clock = std::chrono::steady_clock;

  void set(CURLoption option, auto value) { curl_easy_setopt(handle_.get(), option, value); }

  template <typename Value>
  Value info(CURLINFO what) const {
    Value value{};
    curl_easy_getinfo(handle_.get(), what, &value);
    return value;
  }

  void add_header(const std::string& line) {
    headers_.reset(curl_slist_append(headers_.release(), line.c_str()));
  }

  static std::size_t receive(char* bytes, std::size_t /*one*/, std::size_t size, Transfer* self) {
    // An exception must not pass through libcurl.
    try {
      if (self->request_.on_data && self->info<long>(CURLINFO_RESPONSE_CODE) == 200) {
        self->request_.on_data({bytes, size});
      } else if (std::cmp_greater(self->reply_.body.append(bytes, size).size(),
                                  self->request_.largest_reply)) {
        throw ConnectionError(
            "its reply is longer than " + format_bytes(self->request_.largest_reply), true);
      }
      return size;
    } catch (...) {
      self->thrown_ = std::current_exception();
      return 0;
    }
  }

  static int is_silent(Transfer* self, curl_off_t, curl_off_t received, curl_off_t,
                       curl_off_t sent) {
    if (std::exchange(self->moved_, received + sent) != received + sent) {
      self->moved_at_ = Clock::now();
    }
    return self->request_.stop.stop_requested() || Clock::now() - self->moved_at_ > longest_silence
               ? 1
               : 0;
  }

  const HttpRequest& request_;
  HttpReply reply_;
  std::array<char, CURL_ERROR_SIZE> error_{};
  std::exception_ptr thrown_;
  curl_off_t moved_ = 0;
  Clock::time_point moved_at_ = Clock::now();
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers_{nullptr, curl_slist_free_all};
  std::unique_ptr<CURL, void (*)(CURL*)> handle_{curl_easy_init(), curl_easy_cleanup};
};

}  // namespace

HttpReply send_request(const HttpRequest& request) {
  return Transfer(request).perform();
}

}  // namespace grader
