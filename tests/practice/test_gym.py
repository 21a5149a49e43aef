import subprocess
import sys
from itertools import count

from course_lib.practice.gym import Gym
from course_lib.practice.kinds import KINDS, draw
from course_lib.practice.pages import statement_card


def test_every_kind_can_be_answered_and_then_starts_afresh():
    gym = Gym(count().__next__)
    for kind in KINDS:
        gym.menu.value = kind
        for field, answer in zip(gym.fields.children, gym.problem.answers, strict=True):
            field.value = answer.key.partition(" (")[0]
        assert gym.cards.value.count("superato") == len(gym.problem.answers)
        gym.another.click()
        assert gym.cards.value == "" and not any(field.value for field in gym.fields.children)
    last = draw(kind, 2 * len(KINDS) - 1, lambda problem: not problem.is_for_homework)
    assert gym.statement.value == statement_card(last).html


def test_only_the_button_asks_for_what_is_missing():
    gym = Gym(lambda: 0)
    gym.fields.children[0].value = "9"
    assert ("da correggere" in gym.cards.value, "da fare" in gym.cards.value) == (True, False)
    gym.check.click()
    assert "da fare" in gym.cards.value


def test_live_draws_are_new_while_the_stored_text_is_not():
    gyms = [Gym() for _ in range(6)]
    assert len({gym.statement.value for gym in gyms}) > 1
    assert len(set(map(repr, gyms))) == 1


IN_A_BROWSER = """
import sys
import IPython.display, ipywidgets, jinja2, numpy.random

def libraries():
    public = {name.partition(".")[0] for name in sys.modules if not name.startswith("_")}
    return public - sys.stdlib_module_names

allowed = libraries()
from course_lib.practice.gym import KINDS, Gym

gym = Gym()
for kind in KINDS:
    gym.menu.value = kind
    gym.fields.children[-1].value = "9"
    assert "da correggere" in gym.cards.value
print(*libraries() - allowed)
"""


def test_the_gym_needs_numpy_alone_beside_what_shows_it():
    loaded = subprocess.check_output([sys.executable, "-c", IN_A_BROWSER], text=True)
    assert loaded.split() == ["course_lib"]
