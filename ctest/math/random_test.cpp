#include "hence/math/random.hpp"

#include <bit>
#include <cstring>
#include <set>

#include "hence/math/special.hpp"
#include "math/close.hpp"
#include "math/fit.hpp"
#include "math/targets.hpp"

namespace hence::test {
namespace {

using Bulk = void (Rng::*)(std::span<double>);

std::vector<double> draw(Bulk bulk, std::size_t n) {
  Rng rng{{.seed = 1}};
  std::vector<double> x(n, nan);
  (rng.*bulk)(x);
  return x;
}

void check_sampler(Bulk bulk, double (Rng::*single)(), const Cdf& cdf) {
  const Bins bins(cdf);
  std::vector<double> x;
  on_every_target([&] {
    x = draw(bulk, 4 * fit_draws + 5);
    BOOST_TEST(bins.fits(x));
    for (const std::size_t lag : {1, 8, 16}) {
      BOOST_TEST(independent(x, invert(cdf, 0.5), lag));
    }
  });
  Rng rng{{.seed = 2}};
  std::generate(x.begin(), x.end(), [&] { return (rng.*single)(); });
  BOOST_TEST(bins.fits(x));
  BOOST_TEST(!bins.fits(bins.without_tail(x, true)));
  BOOST_TEST(!bins.fits(bins.without_tail(x, false)));
  BOOST_TEST(!fits(x, [&](double v) { return cdf(v * 1.015); }));
}

BOOST_AUTO_TEST_SUITE(random_streams)

BOOST_AUTO_TEST_CASE(uniforms_fit) {
  check_sampler(&Rng::uniforms, &Rng::uniform, [](double x) { return std::clamp(x, 0.0, 1.0); });
}

BOOST_AUTO_TEST_CASE(normals_fit) { check_sampler(&Rng::normals, &Rng::normal, math::normal_cdf); }

BOOST_AUTO_TEST_CASE(exponentials_fit) {
  check_sampler(&Rng::exponentials, &Rng::exponential, [](double x) { return -std::expm1(-std::fmax(x, 0)); });
}

BOOST_AUTO_TEST_CASE(each_lane_is_xoshiro256_plus_plus) {
  on_every_target([] {
    Rng rng{{.seed = 3}};
    Rng::State s{};
    std::memcpy(s.data(), &rng, sizeof s);  // The state is the first member.
    std::vector<std::uint64_t> bits(10 * Rng::lanes);
    rng.bits(std::span(bits).first(4 * Rng::lanes));
    rng.bits(std::span(bits).subspan(4 * Rng::lanes));
    for (std::size_t i = 0; i < bits.size(); ++i) {
      const auto word = [&](std::size_t k) -> std::uint64_t& { return s[k * Rng::lanes + i % Rng::lanes]; };
      BOOST_REQUIRE_EQUAL(bits[i], std::rotl(word(0) + word(3), 23) + word(0));
      const std::uint64_t t = word(1) << 17U;
      word(2) ^= word(0);
      word(3) ^= word(1);
      word(1) ^= word(2);
      word(0) ^= word(3);
      word(2) ^= t;
      word(3) = std::rotl(word(3), 45);
    }
  });
}

// No test of fit could see an error of 1e-10 in a sine.
BOOST_AUTO_TEST_CASE(transforms_are_accurate_and_alike_on_every_target) {
  constexpr std::size_t n = 1024;
  std::vector<std::uint64_t> bits(n);
  Rng{{.seed = 1}}.bits(bits);
  on_every_target([&] {
    const std::vector<double> u = draw(&Rng::uniforms, n);
    const std::vector<double> e = draw(&Rng::exponentials, n);
    const std::vector<double> z = draw(&Rng::normals, n);
    for (std::size_t i = 0; i < n; ++i) {
      BOOST_REQUIRE_EQUAL(u[i], static_cast<double>(bits[i] >> 11U | 1U) * 0x1p-53);
      BOOST_REQUIRE(close(e[i], -std::log(u[i]), 1e-15));
      if (i % 16 < 8) {
        BOOST_REQUIRE(close(std::hypot(z[i], z[i + 8]), std::sqrt(2 * e[i]), 1e-15));
        const double from_axis = std::atan(std::fmin(std::abs(z[i] / z[i + 8]), std::abs(z[i + 8] / z[i])));
        BOOST_REQUIRE(close(from_axis, std::abs(u[i + 8] - 0.5) * std::acos(0.0), 1e-15, 1));
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(neighbouring_keys_give_unrelated_streams) {
  std::vector<double> firsts;
  for (std::uint64_t k = 0; k < 32768; ++k) {
    firsts.push_back(Rng{{.seed = k / 1024, .stream = k / 32 % 32, .block = k % 32}}.uniform());
  }
  BOOST_TEST(std::set(firsts.begin(), firsts.end()).size() == firsts.size());
  BOOST_TEST(fits(firsts, [](double x) { return std::clamp(x, 0.0, 1.0); }));
  for (const std::size_t lag : {1, 32, 1024}) {
    BOOST_TEST(independent(firsts, 0.5, lag));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace hence::test
