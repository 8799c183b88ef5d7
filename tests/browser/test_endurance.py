"""Nothing is lost, and nothing leaks."""

import random

import pytest

SPOTS = ["stock-0", "waiting-0", "foundation-0", *(f"lane-{pile}" for pile in range(4))]
KEYS = [*"asdfasdfqwerg", "Space", "Space", "z", "Shift+Z", "ArrowLeft", "End"]
CODE = ["game.step(st.strategies.closest)", "game.moves and game.undo()"]

LIST_ACTIONS = """
performed, perform = [], table._connection._perform_either
table._connection._perform_either = lambda action: performed.append(action.seq) or perform(action)
"""
COUNT_TIMERS = """() => {
    window.timers = new Set();
    const [start, stop] = [window.setTimeout, window.clearTimeout];
    window.setTimeout = (work, ...rest) => {
        const id = start((...given) => { timers.delete(id); work(...given) }, ...rest);
        if (new Error().stack.includes("blob:")) timers.add(id);  // the table's code is a blob
        return id;
    };
    window.clearTimeout = id => { timers.delete(id); stop(id) };
}"""


@pytest.mark.parametrize("actions", [300, pytest.param(2000, marks=pytest.mark.slow)])
def test_a_storm_loses_no_action_and_leaves_two_views_and_the_model_agreed(lab, actions):
    views = [lab.new_table(), lab.show("table")]
    storm, mouse = random.Random(2026), lab.page.mouse
    lab.do(LIST_ACTIONS)
    views[1].root.evaluate("root => root.scrollIntoView({block: 'end'})")
    points = [[view.point(spot) for spot in SPOTS] for view in views]
    for fixed in points:  # places where a pile's top is often found
        fixed += [(x, y - lift) for x, y in fixed[3:] for lift in (200, 280)]
    mouse.click(*points[0][0])

    keys_pressed = 0
    for action in range(actions):
        kind, spots = storm.random(), storm.choice(points)
        if action % 250 == 249:
            lab.page.keyboard.press("n")
            views[0].settle()
            lab.do(f"game.new_deal({action})")
        elif kind < 0.2:
            mouse.click(*storm.choice(spots), click_count=storm.choice([1, 1, 2, 3]))
        elif kind < 0.28:
            mouse.move(*storm.choice([spots[1], *spots[7:]]))
            mouse.down()
            mouse.move(*storm.choice(spots))
            if storm.random() < 0.3:
                lab.page.keyboard.press("z")
            mouse.up()
        elif kind < 0.31:
            lab.do(storm.choice(CODE))
        else:
            lab.page.keyboard.press(storm.choice(KEYS))
            keys_pressed += 1

    views[0].settle()
    performed = lab.value("performed")
    assert performed == list(range(1, len(performed) + 1))  # each once, in the browser's order
    assert len(performed) >= keys_pressed
    for view in views:
        assert lab.agrees_with(view)
        view.rest()
        face_up = [card for cards in view.cards().values() for card in cards]
        assert len(set(face_up)) + lab.value("game.stock_size") == 52
        assert view[".st-dragged"].count() == 0
    played, won = lab.value("tuple(table.tally)")
    assert 0 <= won <= played > 0


@pytest.mark.slow
def test_thirty_tables_all_play(own_lab):
    lab = own_lab()
    lab.run("tables = [st.SirTommy(deal=deal) for deal in range(30)]; display(*tables)")
    stocks = lab.page.locator("[data-spot=stock-0]")
    stocks.nth(29).wait_for(timeout=90_000)
    stocks.evaluate_all("stocks => stocks.forEach(stock => stock.click())")
    lab.page.wait_for_function("!document.querySelector('.st:not([data-pending=\"0\"])')")
    assert lab.value("all(table.game.card for table in tables)")


@pytest.mark.slow
def test_showing_or_making_200_tables_leaves_no_listeners_or_timers(own_lab):
    lab = own_lab()
    lab.page.evaluate(COUNT_TIMERS)
    tools = lab.page.context.new_cdp_session(lab.page)

    def alive(kind):
        """Objects of one of the table's classes that garbage collection cannot free."""
        tools.send("HeapProfiler.collectGarbage")
        prototype = tools.send("Runtime.evaluate", {"expression": f"{kind}.prototype"})["result"]
        found = tools.send("Runtime.queryObjects", {"prototypeObjectId": prototype["objectId"]})
        count = "function () { return this.filter(node => node.className === 'st').length }"
        call = {"objectId": found["objects"]["objectId"], "functionDeclaration": count}
        return tools.send("Runtime.callFunctionOn", call)["result"]["value"]

    lab.do(
        "from IPython.display import clear_output; table = st.SirTommy(deal=7); game = table.game"
    )
    lab.run("for _ in range(200): clear_output(); display(table); time.sleep(0.02)")
    lab.run("for _ in range(200): t = st.SirTommy(game); display(t); time.sleep(0.03); t.close()")
    lab.page.wait_for_function("document.querySelectorAll('.st').length === 1", timeout=90_000)
    lab.do("game.draw()")
    assert lab.value("len(game._store.listeners)") == 1
    assert lab.page.evaluate("timers.size") == 0
    assert alive("HTMLDivElement") <= 2
