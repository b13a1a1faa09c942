#include "distributions/cases/reference_cases.hpp"

#include <fstream>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "hence/distributions/conjugate.hpp"
#include "hence/distributions/generalized_gaussian.hpp"
#include "hence/distributions/multinomial.hpp"

namespace hence::test {
namespace {

using Json = nlohmann::json;

/// A list is a column, and a list of lists has them as rows.
Matrix to_matrix(const Json& rows) {
  const bool nested = rows.at(0).is_array();
  Matrix m(rows.size(), nested ? rows.at(0).size() : 1);
  for (Eigen::Index i = 0; i < m.rows(); ++i) {
    for (Eigen::Index j = 0; j < m.cols(); ++j) {
      m(i, j) = (nested ? rows.at(i).at(j) : rows.at(i)).get<double>();
    }
  }
  return m;
}

template <class D>
void attach(ReferenceCase& c, const D& d, double x) {
  c.single = [=] { return d.log_density(x); };
  c.batch = [=](std::span<double> out) { d.log_density(std::vector(out.size(), x), out); };
}

template <class D>
void attach(ReferenceCase& c, const D& d, const Matrix& x) {
  c.single = [=] { return d.log_density(x); };
  c.batch = [=](std::span<double> out) {
    d.log_density(Matrix(Eigen::RowVectorXd::Map(x.data(), x.size()).replicate(std::ssize(out), 1)), out);
  };
}

void attach(ReferenceCase& c, const GaussGamma& d, GaussGamma::Point x) {
  c.single = [=] { return d.log_density(x); };
  c.batch = [=](std::span<double> out) {
    d.log_density(std::vector(out.size(), x.mu), std::vector(out.size(), x.tau), out);
  };
}

void attach(ReferenceCase& c, const Multinomial& d, const Counts& x) {
  c.single = [=] { return d.log_density(x); };
  c.batch = [=](std::span<double> out) {
    d.log_density(CountMatrix(CountMatrix::Map(x.data(), 1, std::ssize(x)).replicate(std::ssize(out), 1)), out);
  };
}

ReferenceCase to_case(const Json& item) {
  ReferenceCase c{.distribution = item.at("distribution").get<std::string>(),
                  .value = std::stod(item.value("value", "nan")),
                  .conditioning = item.value("scale", 0.0)};
  const Json& parameters = item.at("parameters");
  const Json& at = item.at("at");
  const auto number = [&](const char* name) { return parameters.at(name).get<double>(); };
  const auto matrix = [&](const char* name) { return to_matrix(parameters.at(name)); };
  const std::string& name = c.distribution;
  if (name == "gamma") {
    attach(c, Gamma{{number("shape"), number("rate")}}, at.get<double>());
  } else if (name == "normal") {
    attach(c, Gaussian{{number("mean"), number("precision")}}, at.get<double>());
  } else if (name == "generalized_gaussian") {
    attach(c, GeneralizedGaussian{{number("sigma2"), number("q")}}, at.get<double>());
  } else if (name == "student_t") {
    attach(c, StudentT{{number("mean"), number("precision"), number("dof")}}, at.get<double>());
  } else if (name == "multivariate_normal") {
    attach(c, MultivariateGaussian{{matrix("mean"), matrix("precision")}}, to_matrix(at));
  } else if (name == "multivariate_t") {
    attach(c, MultivariateT{{matrix("mean"), matrix("precision"), number("dof")}}, to_matrix(at));
  } else if (name == "wishart") {
    attach(c, Wishart{{matrix("scale"), number("dof")}}, to_matrix(at));
  } else if (name == "dirichlet") {
    attach(c, Dirichlet{{.alpha = matrix("alpha")}}, to_matrix(at));
  } else if (name == "multinomial") {
    attach(c, Multinomial{{parameters.at("trials").get<std::int64_t>(), matrix("probabilities")}}, at.get<Counts>());
  } else if (name == "gauss_gamma") {
    attach(c, GaussGamma{{number("mean"), number("beta"), number("shape"), number("rate")}},
           {at.at(0).get<double>(), at.at(1).get<double>()});
  } else {
    throw std::invalid_argument("unknown distribution \"" + name + '"');
  }
  return c;
}

}  // namespace

std::vector<ReferenceCase> read_reference_cases(const std::string& path) {
  std::ifstream file(path);
  if (!file) {
    throw std::runtime_error("cannot open the file");
  }
  std::vector<ReferenceCase> cases;
  for (const Json& item : Json::parse(file)) {
    cases.push_back(to_case(item));
  }
  return cases;
}

}  // namespace hence::test
