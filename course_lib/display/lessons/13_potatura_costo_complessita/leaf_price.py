"""The price α of a leaf: which subtree it favours, and how cross-validation chooses it."""

from collections.abc import Mapping, Sequence

import numpy as np

from course_lib.display.common.picture import Picture, styled
from course_lib.display.common.style import BLUE, GREEN, GREY, INK, ORANGE, decimal_commas, panels
from course_lib.italian import number
from course_lib.trees.impurity import Floats


@styled
def plot_total_costs(errors: Mapping[int, float], alphas: Sequence[float]) -> Picture:
    """For each α, R(T) + α · leaves as stacked bars. `errors` maps leaves to R(T)."""
    figure, axes = panels(len(alphas), size=(4.2 + 1.4 * len(alphas), 3.4), sharey=True)
    leaves = np.array(sorted(errors))
    error = np.array([errors[size] for size in leaves])
    described = []
    for ax, alpha in zip(axes, alphas, strict=True):
        total = error + alpha * leaves
        best = int(np.argmin(total))
        ax.bar(leaves, error, color=BLUE, label="errore R(T)")
        prices = ax.bar(
            leaves, alpha * leaves, bottom=error, color=ORANGE, label="prezzo delle foglie"
        )
        for price in prices:
            price.set(hatch="//", edgecolor="white", linewidth=0)
        labels = [number(value) for value in total]
        labels[best] = f"▼\n{labels[best]}"
        ax.bar_label(prices, labels, padding=2, fontsize=9)[best].set_fontweight("bold")
        ax.set(title=f"α = {number(alpha)}", xlabel="foglie", xticks=leaves)
        described.append(f"α = {number(alpha)}: foglie {leaves[best]}, costo {number(total[best])}")
    axes[0].set(ylabel="costo totale", ylim=(0, 1.2 * np.max(error + max(alphas) * leaves)))
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=2)
    return Picture(figure, f"Il sottoalbero che costa meno. {'; '.join(described)}.")


@styled
def plot_alpha_choice(
    alphas: Floats, means: Floats, standard_errors: Floats, leaves: Sequence[int], chosen: int
) -> Picture:
    """Cross-validated accuracy against α, with the band one standard error below the best."""
    figure, (ax,) = panels(size=(7.5, 4.0))
    best = int(np.argmax(means))
    floor = means[best] - standard_errors[best]
    band = "entro un errore standard"
    ax.axhspan(floor, means[best], color=GREEN, alpha=0.15, lw=0, label=band)
    ax.errorbar(alphas, means, standard_errors, color=GREY, lw=1.2, marker="o", ms=4, capsize=2)
    ax.plot(alphas[best], means[best], "^", color=BLUE, ms=11, zorder=3, label="media più alta")
    ax.plot(
        alphas[chosen], means[chosen], "s", mec=INK, mfc="none", ms=13, label="scelta della regola"
    )
    ax.set(xscale="log", xlabel="ccp_alpha (scala logaritmica)", ylabel="accuratezza incrociata")
    ax.xaxis.set_major_formatter(decimal_commas())
    top = ax.secondary_xaxis("top")
    top.set_xticks(alphas, [str(size) for size in leaves])
    top.minorticks_off()
    top.set_xlabel("foglie dell'albero su tutto il train")
    figure.legend(loc="outside lower center", ncols=3)
    return Picture(
        figure,
        f"L'accuratezza incrociata va da {number(means[0], 3)} con {leaves[0]} foglie a un massimo "
        f"di {number(means[best], 3)} con {leaves[best]}. La fascia scende a {number(floor, 3)}, e "
        f"la regola sceglie {leaves[chosen]} foglie, con {number(means[chosen], 3)}.",
    )
