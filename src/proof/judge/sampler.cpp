#include "proof/judge/sampler.hpp"

#include <utility>

namespace hence::proof {
namespace {

constexpr std::size_t max_remembered = 2000;
constexpr std::int64_t max_remembered_nodes = 100'000;
constexpr int max_recounts = 12;
// What resolving one node, and setting up one evaluation, cost in the evaluator's units.
constexpr std::int64_t work_per_node = 150;
constexpr std::int64_t work_per_call = 1500;
constexpr std::int64_t impatient_work = 1'000'000;

}  // namespace

Sample Sampler::sample(const Step& step, const Reading& reading, const Draw& draw) {
  for (int attempt = 0; attempt < max_recounts; ++attempt) {
    Sample sample{draw};
    Resolver resolver(step, reading, sample.draw);
    bool again = false;
    // The second side is resolved whatever becomes of the first, for the sake of its offers.
    for (std::size_t side = 0; side < 2 && !again; ++side) {
      const auto give_up = [&](std::string reason) {
        if (sample.state != Sample::State::unreadable) sample.reason = std::move(reason);
        sample.state = Sample::State::unreadable;
      };
      try {
        sample.formulas[side] = resolver.resolve_side(side, step.sides[side]);
      } catch (const Recount&) {
        again = true;
      } catch (const Inadmissible&) {
        if (sample.state == Sample::State::resolved) sample.state = Sample::State::inadmissible;
      } catch (const Unreadable& error) {
        give_up(error.reason);
      } catch (const formula::ShapeError& error) {
        sample.misshapen = side == 1 && sample.state == Sample::State::resolved;
        give_up(error.what());
      } catch (const std::invalid_argument& error) {
        give_up(error.what());
      }
    }
    work_ += work_per_call + work_per_node * resolver.work();
    nodes_ += resolver.work();
    if (again) continue;
    sample.trace = std::move(resolver).trace();
    return sample;
  }
  return {draw, Sample::State::unreadable, "it is not clear which symbols are whole numbers"};
}

void Sampler::start_step() { patient_until_ = work_ + evaluate::Options().max_work; }

evaluate::Result Sampler::value(const Expr& formula, const evaluate::Point& point, evaluate::Mode mode) {
  std::vector<double> arguments{static_cast<double>(mode), static_cast<double>(patient_)};
  for (const auto& [name, value] : point.values) {
    if ((formula.name_bits() & formula::name_bit(name)) == 0) continue;
    arguments.push_back(value.shape.rows + value.relative_error);
    arguments.insert(arguments.end(), value.entries.begin(), value.entries.end());
  }
  for (auto [known, end] = known_.equal_range(formula); known != end; ++known) {
    if (known->second.arguments == arguments) return known->second.result;
  }
  if (known_.size() >= max_remembered || nodes_ > max_remembered_nodes) {
    known_.clear();
    nodes_ = 0;
  }
  evaluate::Options options{.mode = mode};
  if (!patient_) options.max_work = impatient_work;
  evaluate::Result result = evaluate::evaluate(formula, point, options);
  work_ += work_per_call + result.work;
  known_.emplace(formula, Known{std::move(arguments), result});
  return result;
}

}  // namespace hence::proof
