#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "harness/law.hpp"
#include "hence/core/plot.hpp"

// Pictures for the reports, drawn from the densities and samplers that the checks judge.
namespace hence::check {

/// A scalar law's density, over a histogram of its draws.
Plot density_over_draws(std::string title, const Law& law, Interval shown);

/// Several scalar densities, each with its label.
Plot densities(std::string title, std::string symbol, Interval shown,
               const std::vector<std::pair<std::string, Law>>& laws);

/// The error of a running sample mean, inside a band of three standard errors.
Plot error_against_draws(std::string title, const Law& law, double mean, double variance);

/// |gap(ν)| on logarithmic axes, beside the predicted |coefficient|/ν.
Plot gap_against_dof(std::string title, const std::function<double(double)>& gap, double coefficient);

/// A three-part Dirichlet's density.
Plot density_on_triangle(std::string title, const Dirichlet& dirichlet);

}  // namespace hence::check
