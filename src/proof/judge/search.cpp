#include "proof/judge/search.hpp"

#include <map>
#include <set>
#include <utility>

namespace hence::proof {
namespace {

using Is = Offer::Kind;

constexpr std::int64_t max_search_work = 2'500'000;
constexpr int first_patience = 16;
constexpr int later_patience = 6;
// Readings up to this cost are likely: a step is not accused while one of them is untried.
constexpr double likely_cost = 1;

// Whether taking the offer would remove something that only one side has.
bool evens_out(const Offer& offer, const Names& one_sided) {
  return offer.leaf.empty() ? offer.sides != 3 : one_sided.contains(offer.leaf);
}

double cost_of(const Offer& offer, const Names& one_sided) {
  switch (offer.kind) {
    case Is::method: return 0.2;
    case Is::definition: return (offer.cited ? 0.4 : evens_out(offer, one_sided) ? 0.7 : 1.6) + 0.4 * offer.rank;
    case Is::special: return evens_out(offer, one_sided) ? 0.9 : 2.5;
    case Is::structure: return offer.name == "independent" ? 0.85 : 0.8;  // Conditional independence assumes less.
    case Is::guess: return evens_out(offer, one_sided) ? 0.95 : 2;
    default: return 1;
  }
}

class Frontier {
 public:
  explicit Frontier(const Conventions& conventions) : refused_(conventions.refused) { add(conventions.taken, 0, 0); }

  struct Entry {
    Reading reading;
    double cost = 0;
  };

  bool empty() const { return queue_.empty(); }
  double least_cost() const {
    double least = 1e9;
    for (const auto& [priority, entry] : queue_) least = std::min(least, entry.cost);
    return least;
  }
  Entry pop() { return std::move(queue_.extract(queue_.begin()).mapped()); }

  // Adds the readings that take one more offer, and those that take all of a kind at once.
  void extend(const Entry& from, const Trial& trial) {
    const std::vector<Offer>& offers = trial.trace().offers;
    const Names one_sided = trial.trace().one_sided();
    const double distance =
        trial.outcome() == Outcome::unreadable ? 1.2 : std::min(0.3 * static_cast<double>(one_sided.size()), 0.9);
    const auto all = [&](double cost, auto test) {
      Reading reading = from.reading;
      Names subjects;
      for (const Offer& offer : offers) {
        if (test(offer) && subjects.insert(offer.subject).second) reading.insert(offer.name);
      }
      add(std::move(reading), from.cost + cost, distance / 2);
    };
    const auto defines = [](const Offer& offer) { return offer.kind == Is::definition && offer.rank == 0; };
    all(0.05, [&](const Offer& offer) { return defines(offer) && offer.cited && evens_out(offer, one_sided); });
    all(0.1, [&](const Offer& offer) { return defines(offer) && evens_out(offer, one_sided) && !offer.leaf.empty(); });
    all(0.2, [&](const Offer& offer) { return defines(offer) && evens_out(offer, one_sided); });
    all(0.3, [&](const Offer& offer) { return defines(offer) && offer.cited; });
    all(0.4, [&](const Offer& offer) { return defines(offer) && !offer.leaf.empty(); });
    all(0.5, [&](const Offer& offer) { return offer.name == "symmetric"; });
    all(0.7, [&](const Offer& offer) {
      return (defines(offer) || offer.kind == Is::special) && evens_out(offer, one_sided);
    });
    for (const Offer& offer : offers) {
      if (refused_.contains(offer.name)) continue;
      Reading reading = from.reading;
      reading.insert(offer.name);
      add(std::move(reading), from.cost + cost_of(offer, one_sided), distance);
    }
  }

 private:
  void add(Reading reading, double cost, double distance) {
    if (seen_.insert(reading).second) queue_.emplace(cost + distance, Entry{std::move(reading), cost});
  }

  const Names& refused_;
  std::multimap<double, Entry> queue_;
  std::set<Reading> seen_;
};

bool same_meaning(const Trial& a, const Trial& b) {
  return a.probe.state == Sample::State::resolved && b.probe.state == Sample::State::resolved &&
         a.probe.formulas == b.probe.formulas && a.probe.evidence.left.value == b.probe.evidence.left.value &&
         a.probe.evidence.right.value == b.probe.evidence.right.value;
}

// A step should not be said to hold on a condition that it does not need.
void drop_idle_offers(Sampler& sampler, const Claim& claim, const Conventions& conventions, Trial& trial) {
  for (const std::string& name : Reading(trial.reading)) {
    if (trial.reading.size() < 2 || (trial.trace().conditions.empty() && trial.trace().conventions.empty())) return;
    if (conventions.taken.contains(name)) continue;
    Reading fewer = trial.reading;
    fewer.erase(name);
    if (Trial other = try_reading(sampler, claim, fewer, later_patience); other.holds()) trial = std::move(other);
  }
}

}  // namespace

const Trial* Search::guessed() const {
  const auto found =
      std::find_if(trials.begin(), trials.end(), [](const Trial& t) { return t.outcome() == Outcome::agrees; });
  return found == trials.end() ? nullptr : &*found;
}

bool Search::misshapen() const {
  return trials.front().probe.misshapen && trials.front().trace().gravest <= Doubt::open &&
         std::all_of(trials.begin(), trials.end(),
                     [](const Trial& trial) { return trial.outcome() == Outcome::unreadable; });
}

std::vector<const Trial*> Search::failures() const {
  std::vector<const Trial*> found;
  for (const Trial& trial : trials) {
    // An example that stands for an unknown function may well have no finite integral.
    // And a function may have been defined on its support alone.
    const bool by_chance = trial.outcome() == Outcome::diverges &&
                           (!trial.trace().doubts.empty() || (trial.probe.side == 0 && trial.trace().expands_function));
    if (trial.fails() && trial.trace().guesses.empty() && !by_chance) found.push_back(&trial);
  }
  const auto unexplained = [](const Trial* trial) {
    const Trace& trace = trial->trace();
    // A counterexample in which x̄ is not the mean would convince nobody.
    const bool loose_mean = std::any_of(trace.offers.begin(), trace.offers.end(), [](const Offer& offer) {
      return offer.name.starts_with("mean ") && offer.rank == 0;
    });
    return 4 * trace.one_sided().size() + trace.doubts.size() + (trace.far_fetched ? 3 : 0) + (loose_mean ? 1 : 0);
  };
  std::stable_sort(found.begin(), found.end(),
                   [&](const Trial* a, const Trial* b) { return unexplained(a) < unexplained(b); });
  return found;
}

Search search_readings(Sampler& sampler, const Claim& claim, const Conventions& conventions, std::size_t limit) {
  Search search;
  Frontier frontier(conventions);
  std::int64_t start = 0;
  sampler.start_step();
  while (!frontier.empty()) {
    // The first two readings are tried whatever they cost: often the second is the first that evaluates an integral.
    if (search.trials.size() <= 2) start = sampler.work();
    const std::int64_t spent = sampler.work() - start;
    const bool likely_left = frontier.least_cost() <= likely_cost;
    if (search.trials.size() >= limit || spent > (likely_left && limit > few_readings ? 4 : 1) * max_search_work) {
      search.thorough = !likely_left || search.trials.size() >= limit;
      search.exhaustive = false;
      break;
    }
    const Frontier::Entry entry = frontier.pop();
    Trial trial = try_reading(sampler, claim, entry.reading, search.trials.empty() ? first_patience : later_patience);
    const auto same = [&](const Trial& other) { return same_meaning(trial, other); };
    const bool repeats = std::any_of(search.trials.begin(), search.trials.end(), same);
    if (!repeats) frontier.extend(entry, trial);
    search.trials.push_back(std::move(trial));
    if (search.holds()) break;
  }
  if (search.holds()) drop_idle_offers(sampler, claim, conventions, search.trials.back());
  return search;
}

}  // namespace hence::proof
