#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "hence/claims/method.hpp"
#include "hence/core/estimate.hpp"

namespace hence {

/// What a claim asks of a witness at one point.
struct Request {
  double accuracy = 0;   ///< The relative error bar to aim for.
  bool extreme = false;  ///< Whether a sampled witness may stop short of it, at a modest count.
  std::uint64_t seed = 0;
  std::string stream;  ///< Names the claim and the point, and so chooses the random stream.
};

/// An independent route to the value of a closed form.
struct Witness {
  Method method;
  std::function<Estimate(const Request&)> testify;
  int samples = 0;  ///< How many sampled estimates it makes, each with its own chance of a false alarm.
};

/// Several routes to one value.
using Witnesses = std::vector<Witness>;

/// A witness that has its estimate already.
Witnesses found_by(const Method& method, Estimate estimate);

/// A method that cannot serve at this point, as under an infinite variance. The report says so.
Witnesses inapplicable(const Method& method, std::string reason);

/// Products and quotients of estimates, with their error bars carried through.
Estimate operator*(const Estimate& left, const Estimate& right);
Estimate operator/(const Estimate& left, const Estimate& right);

/// The same for witnesses, method by method. Both sides must list the same methods.
Witnesses operator*(const Witnesses& left, const Witnesses& right);
Witnesses operator/(const Witnesses& left, const Witnesses& right);
Witnesses operator*(const Estimate& factor, const Witnesses& witnesses);
Witnesses operator/(const Estimate& numerator, const Witnesses& witnesses);

/// A double from a short calculation, with an error bar of a few roundings.
Estimate rounded(double value);

/// exp(log_value), whose rounding grows with the size of the logarithm.
Estimate rounded_exp(double log_value);

}  // namespace hence
