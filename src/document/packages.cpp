// What the commands of some packages print, in commands that every reader of formulas knows.

#include "document/macros.hpp"

namespace hence::document {
namespace {

constexpr std::string_view physics = R"tex(
\NewDocumentCommand\dd{o g}{\,\mathrm{d}\IfValueT{#1}{^{#1}}\IfValueT{#2}{#2}}
\NewDocumentCommand\dv{s o m g}{\frac{\mathrm{d}\IfValueT{#2}{^{#2}}\IfValueT{#4}{#3}}
{\mathrm{d}\IfValueTF{#4}{#4}{#3}\IfValueT{#2}{^{#2}}}}
\NewDocumentCommand\pdv{s o m g g}{\IfValueTF{#5}{\frac{\partial^2 #3}{\partial #4\partial #5}}
{\frac{\partial\IfValueT{#2}{^{#2}}\IfValueT{#4}{#3}}{\partial\IfValueTF{#4}{#4}{#3}\IfValueT{#2}{^{#2}}}}}
\NewDocumentCommand\qty{g}{\IfValueT{#1}{\left\{#1\right\}}}
\NewDocumentCommand\vb{s m}{\mathbf{#2}}
\NewDocumentCommand\qq{s m}{\quad\text{#2}\quad}
\DeclarePairedDelimiter\pqty() \DeclarePairedDelimiter\bqty[] \DeclarePairedDelimiter\eval.|
\DeclarePairedDelimiter\abs\lvert\rvert \DeclarePairedDelimiter\norm\lVert\rVert
\DeclarePairedDelimiter\expval\langle\rangle \let\ev\expval
\DeclareMathOperator\tr{tr} \DeclareMathOperator\Tr{Tr} \DeclareMathOperator\erf{erf}
\def\order#1{\mathcal{O}\left(#1\right)} \def\flatfrac#1#2{\frac{#1}{#2}}
)tex";

constexpr std::string_view commath = R"tex(
\def\dif{\,\mathrm{d}}
\NewDocumentCommand\od{o m m}{\frac{\mathrm{d}\IfValueT{#1}{^{#1}}#2}{\mathrm{d}#3\IfValueT{#1}{^{#1}}}}
\NewDocumentCommand\pd{o m m}{\frac{\partial\IfValueT{#1}{^{#1}}#2}{\partial#3\IfValueT{#1}{^{#1}}}}
\let\dod\od \let\tod\od \let\dpd\pd \let\tpd\pd
\DeclarePairedDelimiter\del() \DeclarePairedDelimiter\sbr[] \DeclarePairedDelimiter\cbr\{\}
\DeclarePairedDelimiter\abs\lvert\rvert \DeclarePairedDelimiter\norm\lVert\rVert \DeclarePairedDelimiter\eval.|
)tex";

constexpr std::string_view empheq = R"tex(\newenvironment{empheq}[2][]{\begin{align}}{\end{align}})tex";

}  // namespace

std::string_view built_in_package(std::string_view name) {
  if (name == "physics") return physics;
  if (name == "empheq") return empheq;
  return name == "commath" ? commath : "";
}

}  // namespace hence::document
