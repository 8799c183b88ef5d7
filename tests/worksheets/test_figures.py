from xml.etree import ElementTree

import pytest

import sirtommy_widget as st

SVG = "{http://www.w3.org/2000/svg}"
MARKUP = "<b>&</b>"


def shapes(figure, tag):
    return list(ElementTree.fromstring(figure.svg).iter(SVG + tag))


def places(figure):
    return {it.text: (float(it.get("x")), float(it.get("y"))) for it in shapes(figure, "text")}


@pytest.mark.parametrize(
    "figure",
    [
        st.Figure.tree([(MARKUP, MARKUP)]),
        st.Figure.venn(MARKUP, "B", left=1, both=2, right=3, neither=4),
        st.Figure.box_plot({MARKUP: [5, 5, 5, 5, 5]}),
    ],
)
def test_a_label_stays_text(figure):
    assert MARKUP in places(figure)
    assert shapes(figure, "title")[0].text == figure.text


def test_a_venn_diagrams_numbers_lie_in_their_parts():
    venn = st.Figure.venn("A", "B", left=1, both=2, right=3, neither=4)
    circles = [[float(it.get(key)) for key in ("cx", "cy", "r")] for it in shapes(venn, "circle")]
    inside = [
        [abs(complex(*places(venn)[count]) - complex(x, y)) < r for x, y, r in circles]
        for count in "1234"
    ]
    assert inside == [[True, False], [True, True], [False, True], [False, False]]


def test_a_box_stands_over_its_quartiles_on_the_scale():
    st.set_language("ru")
    plot = st.Figure.box_plot({"x": [-7, 10, 12.5, 30, 44]})
    box, at = shapes(plot, "rect")[1], places(plot)  # the scale's labels are drawn last
    left, width = float(box.get("x")), float(box.get("width"))
    assert (left, left + width) == pytest.approx((at["10"][0], at["30"][0]), abs=0.2)
    assert "12,5" in at


def test_a_trees_branches_grow_rightward_and_keep_apart():
    at = places(st.Figure.tree([("a", "p", [("b", "q"), ("c", "r", [("d", "s")])]), ("e", "t")]))
    assert at["a"][0] == at["e"][0] < at["b"][0] == at["c"][0] < at["d"][0]
    assert at["b"][1] + 26 < at["c"][1] == at["d"][1] < at["e"][1] - 26


def test_the_deck_picks_out_the_chosen_cards():
    deck = st.Figure.deck(lambda card: card.suit == "H" or card.rank == 13)
    assert [it.get("stroke-width") for it in shapes(deck, "rect")[1:]].count("2") == 16


ENDLESS = []
ENDLESS.append(("a", 1, ENDLESS))


@pytest.mark.parametrize(
    ("draw", "given", "says"),
    [
        *(("tree", it, "list of branches") for it in ([], "ab", {"a": 1}, [("a",)], ["ab"])),
        ("tree", ENDLESS, "4 levels"),
        ("tree", [("a", 1, [("b", 1)] * 6)] * 6, "32 paths"),
        ("tree", [("a" * 41, 1)], "Shorten"),
        ("tree", [("a\0", 1)], "plain text"),
        ("box_plot", [1, 2, 3, 4, 5], "dict"),
        *(
            ("box_plot", {"a": it}, "five numbers in order")
            for it in ([1, 2, 3], [5, 4, 3, 2, 1], "12345", [1, 2, 3, 4, float("nan")], 5)
        ),
        ("deck", "hearts", "function of a card"),
    ],
)
def test_what_cannot_be_drawn_is_refused(draw, given, says):
    with pytest.raises(st.SirTommyError, match=says):
        getattr(st.Figure, draw)(given)
