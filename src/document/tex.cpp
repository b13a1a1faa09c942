// Finds the maths in TeX after expansion, since a macro such as \be may be what opens a display.

#include <fmt/format.h>

#include <filesystem>

#include "document/builder.hpp"
#include "document/require_text.hpp"
#include "hence/document/files.hpp"

namespace hence::document {
namespace {

namespace fs = std::filesystem;

/// Environments whose dollar signs are not formulas that the author asserts.
bool is_verbatim(std::string_view name) {
  return is_one_of(name, {"verbatim", "verbatim*", "Verbatim", "lstlisting", "minted", "alltt", "comment",
                          "filecontents", "filecontents*", "tikzpicture", "algorithmic"});
}

class TexScanner {
 public:
  TexScanner(const Range& range, Builder& builder)
      : builder_(builder),
        document_(builder.document()),
        stream_(range, [&builder](const Range& comment) { builder.add_comment(comment); }),
        expander_(stream_, builder.macros()),
        folder_(fs::path(document_.path).parent_path()) {}

  void scan() {
    for (;;) {
      try {
        const Token token = expander_.next(Expander::Mode::prose);
        if (!token) return;
        scan_token(token);
      } catch (const RunawayMacro& error) {
        builder_.report(Severity::error, error.origin, error.what());
      } catch (const ReadError& error) {
        builder_.report(Severity::warning, error.origin, error.what());
      }
    }
  }

 private:
  Arguments arguments(const Token& command) { return {stream_, builder_.macros(), command}; }

  void scan_token(const Token& token) {
    if (token == "$") return scan_dollar(token);
    if (!token.is_command()) return builder_.add_prose(token.text);
    if (token == "\\[") return scan_delimited(SpanKind::display, token, "\\]");
    if (token == "\\(") return scan_delimited(SpanKind::inline_maths, token, "\\)");
    if (token == "\\ensuremath" && stream_.accept("{")) return scan_delimited(SpanKind::inline_maths, token, "}");
    if (token == "\\begin") return scan_begin(token);
    if (token == "\\end") return scan_end(token);
    if (token == "\\endinput") return stream_.close();
    if (token == "\\documentclass") in_preamble_ = true;
    if (is_one_of(token.text, {"\\input", "\\include", "\\subfile", "\\import", "\\subimport"}))
      return scan_input(token);
    if (is_one_of(token.text, {"\\usepackage", "\\RequirePackage"})) return scan_packages(token);
    if (is_one_of(token.text, {"\\verb", "\\lstinline", "\\url", "\\href"})) return skip_verbatim_argument();
    if (token == "\\title") {
      arguments(token).optional();
      document_.title = arguments(token).name();
      return;
    }
    builder_.add_prose(token.text);
    // Keeps the name apart from letters that a macro puts next.
    if (token.expanded && is_letter(token.text.back())) builder_.add_prose(" ");
  }

  bool next_is_dollar() {
    const Token token = stream_.next();
    if (token != "$") stream_.put_back(token);
    return token == "$";
  }

  void scan_dollar(const Token& opener) {
    if (next_is_dollar()) return scan_delimited(SpanKind::display, {"$$", opener.origin}, "$$");
    scan_delimited(SpanKind::inline_maths, opener, "$");
  }

  void scan_delimited(SpanKind kind, const Token& opener, std::string_view closer) {
    SpanWriter writer(kind);
    scan_formula(writer, opener, closer, [&](const Token& token) {
      if (closer == "$$") return token == "$" && next_is_dollar();
      return token == closer && (token.is_command() || writer.brace_depth() == 0);
    });
  }

  void scan_environment(const Token& begin, const std::string& name) {
    SpanWriter writer(name == "math" ? SpanKind::inline_maths : SpanKind::display);
    const auto write = [&](const Token& command) {
      for (const Token& token : {command, Token{"{"}, Token{name}, Token{"}"}})
        writer.write({token.text, command.origin});
    };
    write(begin);
    const std::string opener = fmt::format("\\begin{{{}}}", name);
    scan_formula(writer, {opener, begin.origin}, fmt::format("\\end{{{}}}", name), [&](const Token& token) {
      if (token != "\\end" || peek_name(token) != name) return false;
      arguments(token).required();
      write(token);
      return true;
    });
  }

  void scan_formula(SpanWriter& writer, const Token& opener, std::string_view closer,
                    const std::function<bool(const Token&)>& closes) {
    bool closed = false;
    bool spoilt = false;
    const auto ends = [&](const Token& token) {
      closed = closes(token);
      return closed || (token == "\n\n" && closer.starts_with('$')) || starts_prose(token);
    };
    const Token last = builder_.copy_formula(expander_, writer, ends, spoilt);
    if (!closed) {
      stream_.put_back(last);
      if (!spoilt) builder_.lose_formula(opener.origin, fmt::format("this {} has no closing {}", opener.text, closer));
    } else if (!spoilt) {
      builder_.add_span(std::move(writer).finish(last.origin));
    }
  }

  /// Whether a token cannot be in a formula, which must then have lost its end.
  bool starts_prose(const Token& token) {
    if (token != "\\begin") return is_one_of(token.text, {"\\[", "\\section", "\\subsection", "\\item"});
    const std::string name = peek_name(token);
    return is_maths_environment(name) && !is_one_of(name, {"aligned", "gathered", "split"});
  }

  std::string peek_name(const Token& command) {
    Tokens name = arguments(command).required();
    arguments(command).spend(name.size() > 20 ? name.size() : 0);  // a long one may hold more to peek at
    stream_.put_back(braced(name, command));
    return std::string(trim(spell(name)));
  }

  void scan_begin(const Token& command) {
    const std::string name = arguments(command).name();
    if (is_maths_environment(name)) return scan_environment(command, name);
    if (is_verbatim(name)) {
      const std::string closer = fmt::format("\\end{{{}}}", name);
      const std::size_t end = stream_.raw().find(closer);
      stream_.skip_raw(end);
      if (end == std::string_view::npos) arguments(command).fail(fmt::format("has no {}", closer));
      stream_.skip_raw(closer.size());
    } else if (name != "document") {
      builder_.add_prose(fmt::format("\\begin{{{}}}", name));
      if (is_one_of(name, {"tabular", "longtable"})) {  // their columns' layout may hold single dollar signs
        arguments(command).optional();
        arguments(command).required();
      }
    } else if (!in_body_) {
      std::erase_if(document_.spans, [](const Span& span) { return span.kind != SpanKind::declaration; });
      for (Span& span : document_.spans) span.prose_before.clear();
      document_.prose_after.clear();
      document_.lost.clear();
      in_body_ = true;
    }
    if (name == "document") in_preamble_ = false;
  }

  void scan_end(const Token& command) {
    const std::string name = arguments(command).name();
    if (name == "document") return stream_.close();
    builder_.add_prose(fmt::format("\\end{{{}}}", name));
  }

  void skip_verbatim_argument() {
    if (stream_.raw().starts_with('*')) stream_.skip_raw(1);
    const std::string_view raw = stream_.raw();
    if (raw.empty() || is_space(raw.front()) || static_cast<unsigned char>(raw.front()) > 0x7F) return;
    const std::string closers = {raw.front() == '{' ? '}' : raw.front(), '\n'};
    stream_.skip_raw(std::min(raw.find_first_of(closers, 1), raw.size()) + 1);
  }

  void scan_input(const Token& command) {
    std::string name = read_file_name();
    if (command.text.ends_with("import")) name = (fs::path(name) / read_file_name()).string();
    try {
      if (const auto range = load(command, name, ".tex")) return stream_.open(*range);
      // TeX's own files are input in the preamble, and have no steps.
      builder_.report(in_preamble_ ? Severity::warning : Severity::error, command.origin,
                      fmt::format("cannot input {:.200}: no such file", name));
    } catch (const FileError& error) {
      builder_.report(Severity::error, command.origin, fmt::format("cannot input {:.200}: {}", name, error.what()));
    }
  }

  /// `{name}`, or plain TeX's name without braces.
  std::string read_file_name() {
    const bool braced = stream_.accept("{");
    std::string name;
    while (const Token token = expander_.next(Expander::Mode::prose)) {
      if (token == "}" || token == "\n\n" || (token.is_blank() && !braced && !name.empty())) break;
      if (token != "\"" && (!token.is_blank() || !name.empty())) name += token.text;
    }
    return std::string(trim(name));
  }

  /// A package beside the document holds its author's macros. Only its definitions are read.
  void scan_packages(const Token& command) {
    arguments(command).optional();
    const std::string list = arguments(command).name();
    for (std::size_t start = 0, end = 0; start < list.size(); start = end + 1) {
      end = std::min(list.find(',', start), list.size());
      const std::string name(trim(std::string_view(list).substr(start, end - start)));
      const std::string_view known = built_in_package(name);
      try {
        read_definitions(load(command, name + ".sty", "").value_or(Range{.whole = known, .end = known.size()}),
                         builder_.macros());
      } catch (const FileError& error) {
        builder_.report(Severity::warning, command.origin,
                        fmt::format("cannot read {:.200}.sty: {}", name, error.what()));
      }
    }
  }

  /// Nothing if there is no such file. Throws `FileError`.
  std::optional<Range> load(const Token& command, const std::string& name, std::string_view extension) {
    if (stream_.depth() > limits::input_depth) {
      throw FileError(fmt::format("files are nested more than {} deep; does one input itself?", limits::input_depth));
    }
    if (++inputs_ > limits::input_files) throw FileError(fmt::format("more than {} files", limits::input_files));
    const fs::path beside = fs::path(document_.sources[command.origin.source].path()).parent_path();
    bool reachable = false;
    for (const fs::path& base : {folder_, beside, fs::path()}) {
      for (const std::string& file : {name + std::string(extension), name}) {
        const fs::path path = (base / file).lexically_normal();
        std::error_code ignored;
        const bool allowed = is_within_reach(path, folder_);
        if (file != name || extension.empty()) reachable = reachable || allowed;
        if (allowed && fs::is_regular_file(path, ignored)) return add_file(path);
      }
    }
    if (!reachable) throw FileError("it is hidden, or outside the working folder and the document's own");
    return std::nullopt;
  }

  Range add_file(const fs::path& path) {
    const std::string bytes = read_bytes(path, limits::text_bytes);
    require_text(bytes);
    if (builder_.text_bytes() + bytes.size() > limits::text_bytes) {
      inputs_ = limits::input_files;  // spares reading any more
      throw FileError(fmt::format("the document would be larger than the limit of {} MiB", limits::text_bytes >> 20));
    }
    return builder_.add_source(path.string(), 0, bytes);
  }

  Builder& builder_;
  Document& document_;
  TokenStream stream_;
  Expander expander_;
  fs::path folder_;
  std::size_t inputs_ = 0;
  bool in_preamble_ = false;
  bool in_body_ = false;
};

}  // namespace

void scan_tex(const Range& range, Builder& builder) { TexScanner(range, builder).scan(); }

}  // namespace hence::document
