#include "hence/formula/expr.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <stdexcept>

namespace hence::formula {
namespace {

constexpr std::size_t recent_nodes = 1 << 14;

// FNV-1a. Unlike std::hash it is the same in every build, and so is the work that a formula takes.
std::size_t hash_text(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return hash;
}

double parse_decimal(std::string_view text) {
  // A decimal beyond a double's range is left as NaN; its digits still say what it is.
  double value = NAN;
  const char* end = text.data() + text.size();
  const bool starts_well = !text.empty() && (text[0] == '.' || (text[0] >= '0' && text[0] <= '9'));
  if (!starts_well || std::from_chars(text.data(), end, value).ptr != end) {
    throw std::invalid_argument("not a decimal number: " + std::string(text));
  }
  return value;
}

bool is_variable(const Expr& e) { return e.op() == Op::symbol || e.op() == Op::entry; }
bool is_zero(const Expr& e) { return e.op() == Op::number && e.value() == 0; }

void validate(Op op, std::span<const Expr> args) {
  const OpInfo& rule = info(op);
  const auto fail = [&](const char* what) { throw std::invalid_argument(std::string(rule.name) + ": " + what); };
  const int count = static_cast<int>(args.size());
  if (count < rule.least_args || count > rule.most_args) fail("wrong number of arguments");
  if (is_binder(op) && !is_variable(args[0])) fail("the variable must be a symbol or an entry");
  if (op == Op::derivative && !is_variable(args[0].op() == Op::power ? args[0][0] : args[0])) {
    fail("the variable must be a symbol, an entry or a power of one");
  }
  if ((op == Op::density || op == Op::cdf || op == Op::expectation) && args.back().op() != Op::law) {
    fail("the last argument must be a law");
  }
}

std::optional<Shape> literal_shape(const Expr& rows, const Expr& columns) {
  const auto is_size = [](const Expr& e) { return e.op() == Op::number && e.value() >= 1 && e.value() <= 1e4; };
  if (!is_size(rows) || !is_size(columns)) return {};
  return Shape{static_cast<int>(rows.value()), static_cast<int>(columns.value())};
}

std::optional<Shape> cases_shape(std::span<const Expr> args) {
  std::optional<Shape> common;
  for (std::size_t i = 0; i < args.size(); ++i) {
    const bool is_value = i % 2 == 1 || i + 1 == args.size();
    if (!is_value || is_zero(args[i])) continue;
    if (!args[i].shape() || (common && common != args[i].shape())) return {};
    common = args[i].shape();
  }
  return common.value_or(Shape{});
}

std::optional<Shape> infer_shape(Op op, std::span<const Expr> args) {
  switch (op) {
    case Op::number:
    case Op::pi:
    case Op::euler_gamma:
    case Op::infinity:
    case Op::density:
    case Op::cdf: return Shape{};
    case Op::symbol:
    case Op::entry:
    case Op::law:
    case Op::tabulate: return {};
    case Op::identity: return args.empty() ? any_square : literal_shape(args[0], args[0]);
    case Op::ones:
    case Op::zeros: return literal_shape(args[0], args[1]);
    case Op::cases: return cases_shape(args);
    case Op::add:
    case Op::subtract:
      if (is_zero(args[0])) return args[1].shape();
      if (is_zero(args[1])) return args[0].shape();
      break;
    default: break;
  }
  if (is_binder(op)) return args[1].shape();

  std::array<Shape, 4> few;
  std::vector<Shape> more(args.size() > few.size() ? args.size() : 0);
  const std::span<Shape> shapes(more.empty() ? few.data() : more.data(), args.size());
  for (std::size_t i = 0; i < args.size(); ++i) {
    const std::optional<Shape> shape = args[i].shape();
    if (!shape) return {};
    shapes[i] = *shape;
  }
  return op == Op::derivative ? derivative_shape(shapes[0], shapes[1]) : result_shape(op, shapes);
}

const Expr& small_number(int value) {
  static const std::array<Expr, 3> table = {number("0"), number("1"), number("2")};
  return table[value];
}

}  // namespace

Expr::Expr(int value) : Expr(value >= 0 && value <= 2 ? small_number(value) : number(static_cast<double>(value))) {}

Expr::Expr(Op op, std::vector<Expr> args, std::string text, std::optional<Shape> declared) {
  std::size_t hash = hash_text(text) + static_cast<std::size_t>(op);
  for (const Expr& arg : args) hash = (hash ^ (hash >> 29)) * 0x9e3779b97f4a7c15 + arg.hash();
  const bool is_named = op == Op::symbol || op == Op::entry;

  // Callers build the same subformulas over and over. Reusing a recent node saves most of their time and memory.
  static thread_local std::vector<std::shared_ptr<const Node>> recent(recent_nodes);
  std::shared_ptr<const Node>& slot = recent[(hash ^ (hash >> 32)) % recent_nodes];
  const auto is_same = [](const Expr& a, const Expr& b) { return a.id() == b.id(); };
  if (slot && slot->hash == hash && slot->op == op && slot->text == text && (!is_named || slot->shape == declared) &&
      std::equal(args.begin(), args.end(), slot->args.begin(), slot->args.end(), is_same)) {
    node_ = slot;
    return;
  }

  validate(op, args);
  auto node = std::make_shared<Node>();
  node->op = op;
  node->depth = 1;
  node->hash = hash;
  node->name_bits = is_named ? name_bit(text) : 0;
  node->value = op == Op::number ? parse_decimal(text) : 0;
  node->shape = is_named ? declared : infer_shape(op, args);
  node->ops[static_cast<std::size_t>(op)] = true;
  for (const Expr& arg : args) {
    node->depth = std::max(node->depth, arg.depth() + 1);
    node->name_bits |= arg.name_bits();
    node->ops |= arg.node_->ops;
  }
  node->text = std::move(text);
  node->args = std::move(args);
  node_ = slot = std::move(node);
}

// Without the marks, two formulas with shared subtrees would be compared as trees, which can be exponentially larger.
// Threads may race to mark a node, but whichever mark wins is true.
bool operator==(const Expr& a, const Expr& b) {
  if (a.id() == b.id()) return true;
  if (a.hash() != b.hash()) return false;
  const std::uint64_t a_mark = a.node_->equals.load(std::memory_order_relaxed);
  const std::uint64_t b_mark = b.node_->equals.load(std::memory_order_relaxed);
  if (a_mark != 0 && a_mark == b_mark) return true;
  if (a.op() != b.op() || a.text() != b.text() || a.node_->args != b.node_->args) return false;
  static std::atomic<std::uint64_t> marks{0};
  std::uint64_t mark = a_mark == 0 || b_mark == 0 ? a_mark + b_mark : std::min(a_mark, b_mark);
  if (mark == 0) mark = ++marks;
  a.node_->equals.store(mark, std::memory_order_relaxed);
  b.node_->equals.store(mark, std::memory_order_relaxed);
  return true;
}

std::uint64_t name_bit(std::string_view name) { return std::uint64_t{1} << (hash_text(name) % 61); }

Expr number(std::string_view decimal) {
  if (decimal.starts_with('-')) return -Expr(Op::number, {}, std::string(decimal.substr(1)));
  return {Op::number, {}, std::string(decimal)};
}

Expr number(double value) {
  if (std::isinf(value)) return value > 0 ? make(Op::infinity) : -make(Op::infinity);
  std::array<char, 32> text{};
  const bool is_whole = std::abs(value) < 1e15 && value == std::floor(value);
  char* const last = text.data() + text.size();
  const char* end = is_whole ? std::to_chars(text.data(), last, static_cast<std::int64_t>(value)).ptr
                             : std::to_chars(text.data(), last, value).ptr;
  return number(std::string_view(text.data(), end - text.data()));
}

Expr symbol(std::string name, std::optional<Shape> shape) { return {Op::symbol, {}, std::move(name), shape}; }

Expr entry(std::string family, std::vector<Expr> indices, std::optional<Shape> shape) {
  return {Op::entry, std::move(indices), std::move(family), shape};
}

Expr differentiate(const Expr& e, const Expr& variable, int order) {
  Expr result = e;
  for (int i = 0; i < order; ++i) result = make(Op::derivative, variable, result);
  return result;
}

}  // namespace hence::formula
