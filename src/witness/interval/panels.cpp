#include "witness/interval/panels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <memory_resource>

#include "witness/interval/layout.hpp"
#include "witness/interval/resolution.hpp"

namespace hence::witness {
namespace {

/// What a panel keeps of its samples, to choose its cuts by.
struct Record {
  std::array<double, panel_size + slack> height;
  PanelArray value;
};

struct Panel {
  enum class State {
    dormant,    // Bounded by samples at its ends, and evaluated only if that bound comes to matter.
    pending,    // To be evaluated in the next batch.
    evaluated,  // May be divided.
    settled,    // Its error is rounding, which no division would reduce.
  };

  const Ray* ray = nullptr;
  Place from, to;
  State state = State::pending;
  bool linear = false;   // Its nodes are spread in d, and not in ln d.
  bool snapped = false;  // Its values are corrected for the rounding of x.
  int stalls = 0;        // Divisions in a row that left it as rough as before.
  double parent_roughness = infinity;
  double log_hidden = -infinity;  // The mass that may lie unseen between its samples.
  PanelSums sums;                 // In units of exp(scale).
  Record* record = nullptr;

  double width() const { return linear ? to.distance - from.distance : to.log - from.log; }

  Place node(int k) const {
    if (k == 0 || k == panel_size - 1) return k == 0 ? from : to;
    const double offset = width() * panel_nodes()[k];
    return linear ? Place::at(from.distance + offset) : Place::from_log(from.log + offset);
  }

  /// The rounding of a node's place, as a share of the panel's width.
  double jitter() const {
    if (linear) return epsilon * grain(*ray, to.distance) / width();
    return ray->reads_x && ray->anchor != 0 ? epsilon * grain(*ray, from.distance) / from.distance : 0;
  }

  bool may_snap() const {
    const double share = jitter();
    return !snapped && share > 1e-14 && share < 0x1p-9 && grain(*ray, from.distance) >= std::abs(ray->x(from.distance));
  }
};

Panel make_panel(const Ray& ray, Place from, Place to, bool smooth) {
  const bool in_range = from.log >= -log_range && to.log <= log_range;
  return {.ray = &ray, .from = from, .to = to, .linear = in_range && (smooth || to.log - from.log < 1)};
}

Panel make_panel(const Ray& ray, Place from, Place to, const Piece& piece, bool may_be_smooth) {
  Panel panel = make_panel(ray, from, to, piece.smooth && may_be_smooth);
  if (!piece.matters) {
    panel.state = Panel::State::dormant;
    panel.log_hidden = piece.log_bound;
  }
  return panel;
}

/// A panel's nodes as a profile's positions, from 0 to 1.
const double* unit_positions() {
  static const auto padded = [] {
    std::array<double, panel_size + slack> result{};
    std::copy(panel_nodes().begin(), panel_nodes().end(), result.begin());
    return result;
  }();
  return padded.data();
}

struct Totals {
  double value = 0;
  double magnitude = 0;
  double rounding = 0;  // All the error that will stay.
  double open = 0;      // The error that division can reduce.
  double worst = 0;
  int open_panels = 0;
};

class Integrator {
 public:
  // NOLINTNEXTLINE(*-member-init): the arena's first block needs no clearing.
  Integrator(Sampler& sampler, double tolerance, std::int64_t limit)
      : sampler_(sampler), tolerance_(tolerance), limit_(limit) {}

  Outcome run(std::span<const Survey> surveys, std::span<const double> hints) {
    lay_out(surveys);
    for (const double hint : hints) cut_at_hint(hint);
    while (true) {
      evaluate_pending();
      if (setback_) return std::move(*setback_);
      const Totals totals = add_up();
      const double allowed = std::max(0.9 * tolerance_ * std::abs(totals.value) - totals.rounding,
                                      0.5 * std::min(totals.rounding, 1e-3 * totals.magnitude));
      if (totals.open <= allowed) return {.result = result(totals), .peak = main_peak(totals)};
      if (sampler_.evaluations() >= limit_) return out_of_work(totals);

      // While one panel's error towers over the rest, the total that they are measured by is unknown.
      const double threshold = std::max(allowed / totals.open_panels, 1e-9 * std::min(totals.worst, totals.magnitude));
      const double floor = std::log(0.005 * allowed) + scale_;
      const std::size_t n = panels_.size();
      const auto affordable = n + static_cast<std::size_t>(limit_ - sampler_.evaluations()) / (2 * panel_size);
      for (std::size_t i = 0; i < n && panels_.size() <= affordable && !setback_; ++i) {
        if (open_error(panels_[i]) >= threshold && open_error(panels_[i]) > 0) refine(i, floor);
      }
      if (setback_) return std::move(*setback_);
    }
  }

 private:
  void lay_out(std::span<const Survey> surveys) {
    const auto profile = [](const Survey& s) { return Profile{&s.log[s.first], &s.height[s.first], s.size()}; };
    Survey::Buffer mass;
    double top = -infinity;
    for (const Survey& survey : surveys) {
      const Profile p = profile(survey);
      top = std::max(top, cell_masses(p.position, p.height, p.size, mass.data()));
      for (const Tail* tail : {&survey.inner, &survey.outer}) {
        if (tail->log_abs > -infinity) add_tail(*tail);
      }
    }
    const double floor = top - depth_for(tolerance_);
    for (const Survey& survey : surveys) {
      for (const Piece& piece : cut_survey(profile(survey), floor)) {
        const Place from = survey.place(survey.first + piece.first), to = survey.place(survey.first + piece.last);

        panels_.push_back(make_panel(survey.ray, from, to, piece, true));
      }
    }
  }

  void add_tail(const Tail& tail) {
    raise_scale(tail.log_abs);
    const double size = std::exp(tail.log_abs - scale_);
    tails_.value += tail.sign * size;
    tails_.magnitude += size;
    tails_.rounding += size * tail.relative_error;
  }

  /// Makes the hint a node, with narrow panels on each side of it.
  void cut_at_hint(double hint) {
    for (std::size_t i = 0, n = panels_.size(); i < n; ++i) {
      const Panel whole = panels_[i];
      const double distance = whole.ray->direction * (hint - whole.ray->anchor);
      if (!(distance > whole.from.distance && distance < whole.to.distance)) continue;
      Place from = whole.from;
      for (const double cut : {distance * (63.0 / 64), distance, distance * (65.0 / 64)}) {
        if (cut <= from.distance || cut >= whole.to.distance) continue;
        panels_.push_back(make_panel(*whole.ray, from, Place::at(cut), whole.linear));
        from = panels_.back().to;
      }
      panels_[i] = make_panel(*whole.ray, from, whole.to, whole.linear);
    }
  }

  void raise_scale(double height) {
    if (height <= scale_) return;
    if (scale_ > -infinity) {
      const double factor = std::exp(scale_ - height);
      for (Panel& panel : panels_) panel.sums *= factor;
      tails_ *= factor;
    }
    scale_ = height;
  }

  void evaluate_pending() {
    boost::container::static_vector<Panel*, Sampler::capacity / panel_size> batch;
    for (std::size_t next = 0; next < panels_.size() && !setback_;) {
      batch.clear();
      sampler_.clear();
      for (; next < panels_.size() && batch.size() < batch.capacity(); ++next) {
        if (panels_[next].state != Panel::State::pending) continue;
        batch.push_back(&panels_[next]);
        add_nodes(panels_[next]);
      }
      if (batch.empty()) return;
      sampler_.evaluate();
      double top = -infinity;
      for (std::size_t i = 0; i < batch.size(); ++i) top = std::max(top, record_heights(*batch[i], i * panel_size));
      if (setback_) return;
      raise_scale(top);
      for (std::size_t i = 0; i < batch.size(); ++i) sum(*batch[i], i * panel_size);
    }
  }

  void add_nodes(const Panel& panel) {
    double* distance = sampler_.distance(sampler_.size());
    double* log_distance = sampler_.log_distance(sampler_.size());
    if (panel.linear) {
      spread_nodes(panel.from.distance, panel.to.distance, true, distance, log_distance);
    } else {
      spread_nodes(panel.from.log, panel.to.log, false, distance, log_distance);
    }
    if (panel.snapped) snap_nodes(*panel.ray, distance, log_distance);
    sampler_.add(*panel.ray, panel_size);
  }

  /// Heights are per unit of the panel's own width. Returns the greatest.
  double record_heights(Panel& panel, std::size_t at) {
    panel.record = static_cast<Record*>(arena_.allocate(sizeof(Record), 64));
    double* height = panel.record->height.data();
    const double top =
        heights(sampler_.log_abs(at), panel.linear ? nullptr : sampler_.log_distance(at), panel_size, height);
    if (top < infinity) return top + (panel.linear ? panel.to.log : 0);
    const auto is_bad = [](double h) { return !(h < infinity); };
    const double* bad = std::find_if(height, height + panel_size, [&](double h) { return h == top || std::isnan(h); });
    const double x = *sampler_.x(at + (bad - height));
    const bool alone = std::all_of(height, height + panel_size,
                                   [&](const double& h) { return !is_bad(h) || *sampler_.x(at + (&h - height)) == x; });
    if (!setback_ || std::isnan(top)) setback_ = setback_at(x, top, alone);
    return -infinity;
  }

  void sum(Panel& panel, std::size_t at) {
    Record& record = *panel.record;
    // A linear panel's heights are in units of d, which may be far from 1.
    const double unit = panel.linear ? panel.to.log : 0;
    const double base = scale_ > -infinity ? scale_ - unit : 0;
    panel.sums = sum_panel(record.height.data(), sampler_.log_abs(at), sampler_.sign(at), sampler_.rounding(at), base,
                           record.value.data());
    const double width = panel.snapped ? restore(panel, at) : panel.width();
    panel.sums *= panel.linear ? width / panel.to.distance : width;
    if (panel.linear) panel.sums.rounding += epsilon * std::abs(unit) * panel.sums.magnitude;
    // The scatter from rounded nodes may be small by chance where their bias is not.
    if (panel.may_snap()) panel.sums.error += 4 * panel.jitter() * panel.sums.magnitude;
    panel.log_hidden = hidden_mass({unit_positions(), record.height.data(), panel_size});
    if (panel.log_hidden > -infinity) panel.log_hidden += std::log(width);
    const bool is_noise = panel.sums.error <= panel.sums.rounding && panel.sums.rounding <= 0.01 * panel.sums.magnitude;
    panel.state = is_noise && panel.log_hidden == -infinity ? Panel::State::settled : Panel::State::evaluated;
  }

  /// Corrects a snapped panel's sums for where its nodes really were. Returns its real width.
  double restore(Panel& panel, std::size_t at) {
    // Far from the anchor it is the distance that rounds, and x that is exact.
    const bool by_x = panel.linear && panel.to.distance > std::abs(panel.ray->anchor) / 2;
    const double* place = by_x ? sampler_.x(at) : panel.linear ? sampler_.distance(at) : sampler_.log_distance(at);
    const double origin = by_x ? place[0] : panel.linear ? panel.from.distance : panel.from.log;
    const double width = by_x ? place[panel_size - 1] - origin : panel.width();
    PanelArray actual{};
    for (int k = 0; k < panel_size; ++k) actual[k] = (place[k] - origin) / width;
    restore_nodes(actual, panel.record->value.data());
    const double rounding = panel.sums.rounding;
    panel.sums = sum_values(panel.record->value.data());
    panel.sums.rounding = rounding;
    return std::abs(width);
  }

  double open_error(const Panel& panel) const {
    if (panel.state == Panel::State::settled) return 0;
    const double relative = panel.log_hidden - scale_;
    // A panel this rough may hold a pole, with more mass between its nodes than they show.
    const double caution = panel.sums.error > 1e-3 * panel.sums.magnitude ? 3 : 1;
    return caution * panel.sums.error + (relative > -60 ? std::exp(std::min(relative, 200.0)) : 0);
  }

  Totals add_up() const {
    Totals totals{.value = tails_.value, .magnitude = tails_.magnitude, .rounding = tails_.rounding};
    for (const Panel& panel : panels_) {
      totals.value += panel.sums.value;
      totals.magnitude += panel.sums.magnitude;
      totals.rounding += panel.sums.rounding + (panel.state == Panel::State::settled ? panel.sums.error : 0);
      const double error = open_error(panel);
      totals.open += error;
      totals.worst = std::max(totals.worst, error);
      totals.open_panels += error > 0 ? 1 : 0;
    }
    return totals;
  }

  void refine(std::size_t index, double floor) {
    Panel& panel = panels_[index];
    if (panel.state == Panel::State::dormant) {
      panel.state = Panel::State::pending;
      return;
    }
    const double roughness = panel.sums.error / panel.sums.magnitude, jitter = panel.jitter();
    if (panel.may_snap() && roughness < 50 * jitter) {
      panel.snapped = true;
      panel.state = Panel::State::pending;
    } else if (panel.linear ? jitter > 0x1p-11 : panel.width() < 0x1p-40 * std::abs(panel.to.log)) {
      settle_at_resolution(panel);
    } else {
      divide(index, roughness, floor);
    }
  }

  void settle_at_resolution(Panel& panel) {
    const auto& height = panel.record->height;
    const auto top = std::max_element(height.begin(), height.begin() + panel_size) - height.begin();
    if (const auto pole = find_pole(sampler_, *panel.ray, panel.node(static_cast<int>(top)).distance)) {
      setback_ =
          Outcome{Estimate::undecided(fmt::format("the integrand has too many poles, one at x = {:.6g}", *pole)), pole};
    }
    // A spike that doubles cannot resolve is counted at no more than its own size again.
    if (panel.log_hidden > -infinity) panel.sums.error += panel.sums.magnitude;
    panel.state = Panel::State::settled;
  }

  void divide(std::size_t index, double roughness, double floor) {
    const Panel whole = panels_[index];
    const double log_width = std::log(whole.width());
    const Division division = cut_panel({unit_positions(), whole.record->height.data(), panel_size},
                                        whole.record->value.data(), roughness, floor - log_width);
    // A small error that is everywhere and survives division is rounding that the integrand did not state.
    const bool stalled = division.diffuse && roughness < 1e-4 && roughness > whole.parent_roughness / 8;
    if (stalled && whole.stalls >= (roughness > 1e-7 ? 3 : 1)) {
      panels_[index].state = Panel::State::settled;
      return;
    }
    Place from = whole.from;
    for (const Piece& piece : division.pieces) {
      Panel part = make_panel(*whole.ray, from, whole.node(piece.last), piece, whole.linear);
      from = part.to;
      part.log_hidden += log_width;
      part.snapped = whole.snapped && part.jitter() < 0x1p-9;
      part.stalls = stalled ? whole.stalls + 1 : 0;
      part.parent_roughness = roughness;
      if (!(part.width() > 0)) part.state = Panel::State::settled;
      if (piece.first == 0) {
        panels_[index] = part;
      } else {
        panels_.push_back(part);
      }
    }
  }

  Estimate result(const Totals& totals) const {
    if (totals.magnitude == 0) return {};
    const double rounding = totals.rounding + epsilon * std::sqrt(panels_.size()) * totals.magnitude;
    if (rounding > 0.1 * totals.magnitude) return Estimate::undecided("doubles do not resolve the integrand");
    const Wide unit = Wide::from_log(scale_);
    return {.value = unit * totals.value,
            .error = unit * (totals.open + rounding),
            .magnitude = unit * totals.magnitude,
            .rounding = unit * rounding};
  }

  std::optional<Peak> main_peak(const Totals& totals) const {
    const auto lighter = [](const Panel& a, const Panel& b) { return a.sums.magnitude < b.sums.magnitude; };
    const auto heaviest = std::max_element(panels_.begin(), panels_.end(), lighter);
    if (heaviest == panels_.end() || heaviest->record == nullptr) return std::nullopt;
    const double* height = heaviest->record->height.data();
    const int top = static_cast<int>(std::max_element(height, height + panel_size) - height);
    const double offset = heaviest->width() * panel_nodes()[top];
    const double distance = heaviest->linear ? heaviest->from.distance + offset : std::exp(heaviest->from.log + offset);
    const double width = totals.magnitude * std::exp(scale_ - height[top]) * (heaviest->linear ? 1 : distance);
    return Peak{heaviest->ray->x(distance), distance, width};
  }

  static Outcome out_of_work(const Totals& totals) {
    return {.result = Estimate::undecided(fmt::format("the relative error was still {:.1g} when the work ran out",
                                                      std::min(totals.open / totals.magnitude, 1.0))),
            .may_oscillate = true};
  }

  Sampler& sampler_;
  double tolerance_;
  std::int64_t limit_;
  double scale_ = -infinity;
  PanelSums tails_;
  boost::container::small_vector<Panel, 48> panels_;
  std::optional<Outcome> setback_;
  alignas(64) std::array<std::byte, 24 * sizeof(Record)> first_block_;
  std::pmr::monotonic_buffer_resource arena_{first_block_.data(), first_block_.size()};
};

}  // namespace

double depth_for(double tolerance) { return std::clamp(5 - std::log(tolerance), 16.0, 40.0); }

Outcome integrate_panels(Sampler& sampler, std::span<const Survey> surveys, std::span<const double> hints,
                         double tolerance, std::int64_t limit) {
  return Integrator(sampler, tolerance, limit).run(surveys, hints);
}

}  // namespace hence::witness
