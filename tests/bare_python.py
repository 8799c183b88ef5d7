"""A class's whole round of work, for Pythons with no extras, threads or processes."""

import sirtommy_widget as st
from sirtommy_widget.strategies import champion, closest


def use_the_model():
    game = st.Game(7).finish(closest)
    assert st.Game.from_record(game.record()).score == game.score == 35
    assert game._repr_svg_().startswith("<svg")


def use_the_rest():
    game = st.Game(7)
    game.draw()
    assert 0.5 < st.advise(game)[0].chance < 1
    assert st.solve(game, 60).verdict == "winnable"
    assert st.solve(st.Game(deck="2 3 A", rules=st.Rules(1, 3, 1))).verdict == "unwinnable"
    assert st.review(game.copy().finish(champion), 0).skill == 0
    assert st.simulate(closest, 10_000, progress=True).wins == 775
    assert st.chance(lambda ranks: ranks[0] == 1, deals="all", rules=st.Rules(1, 3, 1)).hits == 2
    assert st.odds.win(st.Game(1, rules=st.Rules(1, 3, 2))) * 90 == 74
    assert st.collect(f"Ann: {game.finish(closest).record()}").games == 1

    table = st.SirTommy(deal=7)
    hint = {"type": "hint", "seq": 1, "epoch": table._state["epoch"]}
    table.set_state({"_actions": {"client": "page", "actions": [hint]}})
    assert table._state["coach"]["hint"]["move"] == "draw"
