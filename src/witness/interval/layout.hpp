#pragma once

#include <boost/container/static_vector.hpp>

#include "witness/interval/survey.hpp"

// Where to cut: the choice of panels from samples already taken. A poor choice costs time, never accuracy.

namespace hence::witness {

/// Heights at rising positions, with `slack` readable entries after each.
struct Profile {
  const double* position = nullptr;
  const double* height = nullptr;
  int size = 0;
};

/// The stretch between two of a profile's samples.
struct Piece {
  int first;
  int last;
  bool matters;
  double log_bound;  ///< Of its mass, where it does not matter.
  bool smooth;       ///< The integrand seems smooth in d itself, down to the anchor.
};

using Pieces = boost::container::static_vector<Piece, Survey::capacity>;

/// The logarithm of the greatest mass that one of the profile's spikes could hide, if it is log-concave.
double hidden_mass(const Profile& profile);

/// Cuts a survey into pieces that one panel each should resolve. Log masses below `floor` do not matter.
Pieces cut_survey(const Profile& profile, double floor);

/// How a panel that missed its tolerance is to be divided.
struct Division {
  Pieces pieces;
  bool diffuse = false;  ///< Its error is spread out, as noise is, and not at a peak, kink or pole.
};

/// `values` are the panel's signed values, and `roughness` its error over its magnitude.
Division cut_panel(const Profile& profile, const double* values, double roughness, double floor);

}  // namespace hence::witness
