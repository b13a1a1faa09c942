// Finds the maths in Markdown's raw bytes. A Markdown parser would take a row such as "- b" for a list.

#include <fmt/format.h>

#include <set>
#include <vector>

#include "document/builder.hpp"
#include "document/delimiters.hpp"

namespace hence::document {
namespace {

constexpr std::size_t code_indent = 4;
constexpr std::size_t longest_code_delimiter = 8;
constexpr std::size_t longest_environment_name = 20;

std::size_t run_length(std::string_view text, std::size_t offset, char c) {
  return std::min(text.find_first_not_of(c, offset), text.size()) - offset;
}

std::string_view line_at(std::string_view text, std::size_t offset) {
  return text.substr(offset, end_of_line(text, offset) - offset);
}

std::string_view unquoted(std::string_view text) {
  const bool is_quoted = text.size() > 1 && (text.front() == '"' || text.front() == '\'');
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

/// Where a block of YAML or TOML at the start ends, or 0.
std::size_t front_matter_end(std::string_view text) {
  const std::string_view fence = trim(line_at(text, 0));
  if (fence != "---" && fence != "+++") return 0;
  bool has_field = false;
  for (std::size_t end = end_of_line(text, 0); end < text.size(); end = end_of_line(text, end + 1)) {
    const std::string_view line = trim(line_at(text, end + 1));
    if (line == fence || line == "...") return end_of_line(text, end + 1);
    if (has_field || line.empty() || line.starts_with('#')) continue;
    // A document may also start with a rule.
    const std::size_t separator = line.find_first_of(fence == "---" ? ":" : "=[");
    if (separator == none || trim(line.substr(0, separator)).find_first_of(" $") != none) return 0;
    has_field = true;
  }
  return 0;
}

/// Whether a fence is one of MyST's that hold Markdown, not code.
bool holds_markdown(std::string_view language) {
  return language.starts_with("{prf:") ||
         is_one_of(language.substr(0, language.find(' ')), {"{note}", "{tip}", "{hint}", "{warning}", "{important}",
                                                            "{admonition}", "{dropdown}", "{exercise}", "{solution}"});
}

/// The size of the marker that starts a list item, a footnote or an admonition, or 0.
std::size_t item_marker(std::string_view line) {
  std::size_t size = 0;
  while (is_digit(at(line, size))) ++size;
  if (size > 0) {
    size = at(line, size) == '.' || at(line, size) == ')' ? size + 1 : 0;
  } else if (line.starts_with("!!!") || line.starts_with("???")) {
    size = 3;
  } else if (is_one_of(line.substr(0, 1), {"-", "+", "*", ":"})) {
    size = 1;
  }
  return size > 0 && is_space(at(line, size)) ? size : 0;
}

/// What stands before a line's own text.
struct Margin {
  std::size_t end = 0;
  std::size_t indent = 0;  ///< In columns, after the last quote mark.
  int quotes = 0;
};

Margin margin_at(std::string_view text, std::size_t offset) {
  Margin margin{.end = offset};
  for (std::size_t column = 0, text_column = 0;; ++margin.end) {
    const char c = at(text, margin.end);
    if (c != ' ' && c != '\t' && c != '>') {
      margin.indent = column - std::min(column, text_column);
      return margin;
    }
    column += c == '\t' ? code_indent - column % code_indent : 1;
    if (c == '>') {
      ++margin.quotes;
      text_column = column + 1;  // one space belongs to the mark
    }
  }
}

class MarkdownScanner {
 public:
  MarkdownScanner(const Range& range, Builder& builder)
      : range_(range), text_(range.whole), builder_(builder), next_(range.begin), prose_(range.begin) {
    range_.is_markdown = true;
  }

  void scan() {
    scan_front_matter();
    while (next_ < text_.size()) {
      if (next_ == 0 || text_[next_ - 1] == '\n') start_line();
      if (next_ < text_.size()) scan_inline();
    }
    replace(text_.size(), text_.size());
  }

 private:
  std::string_view rest() const { return text_.substr(next_); }

  /// Leaves [begin, end) out of the prose, and goes on after it.
  void replace(std::size_t begin, std::size_t end) {
    builder_.add_prose(text_.substr(prose_, begin - prose_));
    prose_ = next_ = end;
  }

  /// Takes the title, and the macros that Pandoc and Quarto keep under `header-includes`.
  void scan_front_matter() {
    const std::size_t end = front_matter_end(text_);
    for (std::size_t start = 0; start < end; start = end_of_line(text_, std::max(start, next_)) + 1) {
      const std::string_view line = line_at(text_, start);
      if (line.starts_with("title:")) builder_.document().title = unquoted(trim(line.substr(6)));
      prose_ = next_ = std::min(text_.find_first_not_of(" -", start), end);
      scan_definition();
    }
    if (end > 0) prose_ = next_ = end;
  }

  /// Passes over a line's margin, and over the block if it is code.
  void start_line() {
    Margin margin = margin_at(text_, next_);
    next_ = margin.end;
    const bool may_start_code = !in_paragraph_;
    in_paragraph_ = at(text_, next_) != '\n';
    if (!in_paragraph_) return;
    if (may_start_code) {
      if (margin.indent >= item_indent_ + code_indent) return skip_block_line();
      item_indent_ = std::min(item_indent_, margin.indent);
    }
    while (const std::size_t marker = item_marker(rest())) {
      const Margin inner = margin_at(text_, next_ + marker);
      margin.indent += marker + inner.indent;
      margin.quotes += inner.quotes;
      item_indent_ = margin.indent;
      next_ = inner.end;
    }
    if (rest().starts_with("[^")) item_indent_ = code_indent;
    range_.quote_depth = margin.quotes;
    if (rest().starts_with('#')) in_paragraph_ = false;
    if (rest().starts_with("```") || rest().starts_with("~~~")) scan_fence();
    if (rest().starts_with("% hence:")) add_comment(1, end_of_line(text_, next_), 0);
    while (rest().starts_with('\\') && scan_definition()) next_ += run_length(text_, next_, ' ');
  }

  void skip_block_line() {
    next_ = end_of_line(text_, next_);
    in_paragraph_ = false;
  }

  void scan_fence() {
    const std::size_t opener = next_;
    const char mark = text_[opener];
    const std::size_t length = run_length(text_, opener, mark);
    const std::size_t body = end_of_line(text_, opener);
    const std::string_view language = trim(text_.substr(opener + length, body - opener - length));
    if (mark == '`' && language.find('`') != none) return;  // a code span
    const bool is_maths = is_one_of(language, {"math", "{math}", "Math", "MATH"});

    in_paragraph_ = false;
    if (holds_markdown(language)) {
      directives_.push_back(length);
      return replace(opener, after_options(body));
    }
    if (language.empty() && !directives_.empty() && directives_.back() == length) {
      directives_.pop_back();
      return replace(opener, body);
    }
    for (next_ = body; next_ < text_.size(); next_ = end_of_line(text_, next_ + 1)) {
      const Margin margin = margin_at(text_, next_ + 1);
      if (margin.quotes < range_.quote_depth) break;
      const std::string_view line = trim(line_at(text_, margin.end));
      if (margin.quotes > range_.quote_depth || line.size() < length || line.find_first_not_of(mark) != none) continue;
      const std::size_t body_end = next_;
      next_ = end_of_line(text_, margin.end);
      if (is_maths) add_formula(SpanKind::display, opener, range_.part(after_options(body), body_end), next_);
      return;
    }
    const Position origin = range_.part(opener, body).start();
    if (is_maths) {
      builder_.lose_formula(origin, "this math fence is never closed");
    } else if (range_.quote_depth == 0) {
      builder_.report(Severity::warning, origin, "this code fence is never closed, so all after it is code");
    }
  }

  /// Passes the lines such as `:label: name` that may follow the line break after a MyST fence.
  std::size_t after_options(std::size_t line_break) const {
    for (;; line_break = end_of_line(text_, line_break + 1)) {
      const std::size_t start = margin_at(text_, line_break + 1).end;
      if (at(text_, start) != ':' || !is_letter(at(text_, start + 1))) return line_break;
    }
  }

  /// Pandoc and MathJax take `\newcommand` outside maths too.
  bool scan_definition() {
    TokenStream stream(range_.part(next_, text_.size()), nullptr);
    try {
      if (!read_definition(stream.next(), stream, builder_.macros())) return false;
      replace(next_, stream.position().offset);
      return true;
    } catch (const ReadError& error) {
      builder_.report(Severity::warning, error.origin, error.what());
      return false;
    }
  }

  void scan_inline() {
    switch (text_[next_]) {
      case '$': return scan_dollar();
      case '\\': return scan_backslash();
      case '`': return skip_code_span();
      case '{': return scan_brace();
      case '<': return scan_html();
      case ']': return skip_link_target();
      default: ++next_;
    }
  }

  void scan_dollar() {
    if (rest().starts_with("$$")) return scan_pair(SpanKind::display, "$$", "$$");
    if (rest().starts_with("$`")) return scan_pair(SpanKind::inline_maths, "$`", "`$");
    take(close_inline(text_, next_), SpanKind::inline_maths, "$", "$");
  }

  /// MyST's role for maths, or Jekyll's code block.
  void scan_brace() {
    if (rest().starts_with("{math}`")) return scan_pair(SpanKind::inline_maths, "{math}`", "`");
    if (rest().starts_with("{% highlight")) skip_to("{% endhighlight");
    ++next_;
  }

  void scan_backslash() {
    if (rest().starts_with("\\[")) return scan_pair(SpanKind::display, "\\[", "\\]");
    if (rest().starts_with("\\(")) return scan_pair(SpanKind::inline_maths, "\\(", "\\)");
    // Doubled, for renderers that remove one backslash before MathJax sees the page.
    if (rest().starts_with("\\\\[")) return scan_pair(SpanKind::display, "\\\\[", "\\\\]");
    if (rest().starts_with("\\\\(")) return scan_pair(SpanKind::inline_maths, "\\\\(", "\\\\)");
    constexpr std::string_view begin = "\\begin{";
    if (rest().starts_with(begin)) {
      std::string_view name = rest().substr(begin.size(), longest_environment_name);
      name = name.substr(0, name.find('}'));
      if (is_maths_environment(name)) {
        return scan_pair(SpanKind::display, fmt::format("\\begin{{{}}}", name), fmt::format("\\end{{{}}}", name));
      }
    }
    next_ = std::min(next_ + (at(text_, next_ + 1) == '\n' ? 1 : 2), text_.size());
  }

  void scan_pair(SpanKind kind, std::string_view opener, std::string_view closer) {
    take(close_pair(text_, next_ + opener.size(), opener, closer), kind, opener, closer);
  }

  void take(const Closing& closing, SpanKind kind, std::string_view opener, std::string_view closer) {
    if (closing.kind != Closing::Kind::formula) {
      if (closing.kind == Closing::Kind::unclosed) {
        builder_.lose_formula(range_.part(next_, next_).start(),
                              fmt::format("this {} has no closing {}", opener, closer));
      }
      next_ += opener.size();
      return;
    }
    const std::size_t end = closing.offset + closer.size();
    const bool is_environment = opener.ends_with('}');
    add_formula(kind, next_,
                is_environment ? range_.part(next_, end) : range_.part(next_ + opener.size(), closing.offset), end);
  }

  void add_formula(SpanKind kind, std::size_t begin, const Range& body, std::size_t end) {
    replace(begin, end);
    builder_.add_formula(kind, body);
  }

  void add_comment(std::size_t opener, std::size_t body_end, std::size_t closer) {
    const Range body = range_.part(next_ + opener, body_end);
    replace(next_, body_end + closer);
    builder_.add_comment(body);
  }

  void skip_code_span() {
    const std::size_t length = run_length(text_, next_, '`');
    next_ += length;
    if (length > longest_code_delimiter) return;
    for (std::size_t i = next_; i < text_.size() && (text_[i] != '\n' || !ends_paragraph(text_, i));) {
      const std::size_t run = run_length(text_, i, '`');
      i += std::max<std::size_t>(run, 1);
      if (run == length) {
        next_ = i;
        return;
      }
    }
  }

  void scan_html() {
    if (rest().starts_with("<!--")) {
      const std::size_t end = find_closer("-->", next_ + 4);
      if (end != none) return add_comment(4, end, 3);
      builder_.report(Severity::warning, range_.part(next_, next_).start(), "this comment is never closed");
    }
    for (const std::string_view closer : {"</pre>", "</code>", "</script>", "</style>"}) {
      const std::string_view tag = closer.substr(2, closer.size() - 3);
      const char after = at(text_, next_ + 1 + tag.size());
      if (!rest().substr(1).starts_with(tag) || (after != '>' && !is_space(after))) continue;
      skip_to(closer);
      break;
    }
    ++next_;
  }

  void skip_to(std::string_view closer) {
    if (const std::size_t end = find_closer(closer, next_); end != none) next_ = end;
  }

  /// Remembers a failed search, or many unclosed tags would take quadratic time.
  std::size_t find_closer(std::string_view closer, std::size_t from) {
    if (absent_.contains(closer)) return none;
    const std::size_t found = text_.find(closer, from);
    if (found == none) absent_.insert(closer);
    return found;
  }

  void skip_link_target() {
    next_ = rest().starts_with("](") ? std::min(text_.find_first_of(") \n", next_), text_.size()) : next_ + 1;
  }

  Range range_;
  std::string_view text_;
  Builder& builder_;
  std::size_t next_;
  std::size_t prose_;  // where the prose that is not yet passed on starts
  bool in_paragraph_ = false;
  std::size_t item_indent_ = 0;          // of the text of the innermost list item
  std::vector<std::size_t> directives_;  // the length of each open fence that holds Markdown
  std::set<std::string_view> absent_;
};

}  // namespace

void scan_markdown(const Range& range, Builder& builder) { MarkdownScanner(range, builder).scan(); }

}  // namespace hence::document
