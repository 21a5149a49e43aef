import random
from html.parser import HTMLParser

import pytest

from course_lib.grading.markdown import safe_html

PICTURE = "data:image/png;base64," + "QUJD" * 30_000
HOSTILE = [
    "<script>alert(1)</script>",
    "<img src=x onerror=alert(1)>",
    "[a](javascript:alert(1)) [b](http://example.invalid)",
    "![x](http://example.invalid/x.png) ![y](data:image/svg+xml;base64,AAAA)",
    r"$\href{javascript:alert(1)}{x}$",
    r"$\text{</math><img src=x onerror=alert(1)>}$",
    r"$\style{background:url(http://example.invalid)}{x}$",
    r"$\def\a{\a\a}\a$",
    "$" + "{" * 900 + "$",
    *("$$", "`", "\n\n", "> ", "](", '"', "*"),
]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("**no**: usa `np.sum`", "<strong>no</strong>: usa <code>np.sum</code>"),
        (r"vale $\frac{3}{8}$", "<mfrac>"),
        (r"vale \(p^2\)", "<msup>"),
        ("1 < 2 <b>", "1 &lt; 2 &lt;b&gt;"),
        (f"![grafico]({PICTURE}) fine", f'<img src="{PICTURE}" alt="grafico"> fine'),
        (f'<img width="9" src="{PICTURE}">', f'<img src="{PICTURE}"'),
    ],
    ids=range(6),
)
def test_markdown_maths_and_pasted_pictures_are_shown(text, shown):
    assert shown in safe_html(text)


def test_nothing_in_it_can_run_or_fetch():
    class Check(HTMLParser):
        def handle_starttag(self, tag, attributes):
            assert tag not in ("script", "a", "img", "style")
            assert not {name for name, _ in attributes} & {"href", "src", "style", "onerror"}

    rng = random.Random(0)
    for text in [*HOSTILE, *("".join(rng.choices(HOSTILE, k=5)) for _ in range(200))]:
        Check().feed(safe_html(text))
