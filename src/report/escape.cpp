#include "report/escape.hpp"

#include <fmt/format.h>

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <charconv>

#include "hence/document/utf8.hpp"

namespace hence::report {
namespace {

bool is_unprintable(char32_t code) {
  const bool is_control = (code < 0x20 && code != '\n' && code != '\t') || (code >= 0x7F && code < 0xA0);
  const bool sets_direction = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return is_control || sets_direction || (code >= 0xFFFD && code <= 0xFFFF);
}

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const auto [code, size] = document::first_character(text);
    result += is_unprintable(code) ? document::replacement_character : text.substr(0, size);
    text.remove_prefix(size);
  }
  return result;
}

std::string escape_markup(std::string_view text) {
  std::string result;
  for (const char c : printable(text)) {
    switch (c) {
      case '&': result += "&amp;"; break;
      case '<': result += "&lt;"; break;
      case '>': result += "&gt;"; break;
      case '"': result += "&quot;"; break;
      default: result += c;
    }
  }
  return result;
}

std::string replace_all(std::string_view text, std::string_view old, std::string_view replacement) {
  std::string result;
  for (std::size_t at = text.find(old); at != std::string_view::npos; at = text.find(old)) {
    result.append(text, 0, at).append(replacement);
    text.remove_prefix(at + old.size());
  }
  return result.append(text);
}

std::string percent_encode(std::string_view path) {
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/";
  std::string uri;
  for (const char c : path) {
    uri += plain.find(c) != std::string_view::npos ? std::string(1, c) : fmt::format("%{:02X}", c & 0xFF);
  }
  return uri;
}

std::string percent_decode(std::string_view uri) {
  std::string path;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned char byte = 0;
    const bool is_escape = uri[i] == '%' && i + 2 < uri.size() &&
                           std::from_chars(&uri[i + 1], &uri[i + 1] + 2, byte, 16).ptr == &uri[i + 1] + 2 && byte != 0;
    path += is_escape ? static_cast<char>(byte) : uri[i];
    if (is_escape) i += 2;
  }
  return path;
}

std::string data_uri(std::string_view media_type, std::string_view bytes) {
  namespace iterators = boost::archive::iterators;
  using Base64 = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
  std::string encoded(Base64(bytes.data()), Base64(bytes.data() + bytes.size()));
  encoded.append((3 - bytes.size() % 3) % 3, '=');
  return fmt::format("data:{};base64,{}", media_type, encoded);
}

}  // namespace hence::report
