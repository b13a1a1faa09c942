#include "notation.hpp"

#include <cctype>
#include <stdexcept>

namespace hence::test {
namespace {

using formula::Expr;
using formula::Op;

class Reader {
 public:
  explicit Reader(std::string_view text) : rest_(text) {}

  Expr all() {
    Expr e = sum();
    if (!rest_.empty()) throw std::invalid_argument("cannot read " + std::string(rest_));
    return e;
  }

 private:
  bool take(char c) {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  Expr sum() {
    for (Expr e = product();;) {
      const bool adds = take('+');
      if (!adds && !take('-')) return e;
      e = make(adds ? Op::add : Op::subtract, e, product());
    }
  }

  Expr product() {
    for (Expr e = power();;) {
      const bool multiplies = take('*');
      if (!multiplies && !take('/')) return e;
      e = make(multiplies ? Op::multiply : Op::divide, e, power());
    }
  }

  Expr power() {
    if (take('-')) return -power();
    const Expr base = atom();
    return take('^') ? pow(base, power()) : base;
  }

  std::vector<Expr> list(char close) {
    std::vector<Expr> items = {sum()};
    while (take(',')) items.push_back(sum());
    if (!take(close)) throw std::invalid_argument("cannot read " + std::string(rest_));
    return items;
  }

  Expr atom() {
    if (take('(')) return list(')')[0];
    std::string word;
    const auto continues = [&](char c) {
      const bool is_exponent_sign = c == '-' && word.ends_with('e') && std::isdigit(word[0]) != 0;
      return std::isalnum(c) != 0 || c == '_' || c == '.' || is_exponent_sign;
    };
    for (; !rest_.empty() && continues(rest_[0]); rest_.remove_prefix(1)) word += rest_[0];
    if (word.empty() || std::isdigit(word[0]) != 0) return formula::number(word);
    if (take('[')) return formula::entry(word, list(']'));
    const std::vector<Expr> args = take('(') ? list(')') : std::vector<Expr>{};
    for (int op = 0; op <= static_cast<int>(Op::cdf); ++op) {
      if (info(static_cast<Op>(op)).name == word) return {static_cast<Op>(op), args};
    }
    return args.empty() ? formula::symbol(word) : Expr(Op::law, args, word);
  }

  std::string_view rest_;
};

}  // namespace

formula::Expr formula_from(std::string_view text) { return Reader(text).all(); }

}  // namespace hence::test
