"""An example of everything that the package returns."""

import sirtommy_widget as st
from sirtommy_widget.strategies import closest, king_pile, least_buried


def first_ace(ranks):
    return ranks.index(1) + 1


def examples():
    """One of each kind of object that the public names lead to."""
    game = st.Game(7).finish(closest)
    results, comparison = st.simulate(closest, 20), st.compare([closest, king_pile], 20)
    split, story = results.by(first_ace, 2), st.review(game, 0)
    other = st.Game(7).finish(least_buried)
    work = st.collect(f"{st.hand_in('Ann', [game])}\n{st.hand_in('Bo', [other])}\nSTMY1-")
    diagnosis = st.diagnose(closest, 2)
    race = st.tournament({"Ann": closest, "Bo": first_ace}, 5)
    table = st.SirTommy(deal=7)
    return {
        "check": st.check("1.1", 0),
        "diagnose": diagnosis,
        "weakness": diagnosis.causes[0],
        "tournament": race,
        "place": race.standings[0],
        "failure": race.problems[0],
        "card": st.Card(1, "C"),
        "move": st.Move("draw"),
        "rules": st.Rules(),
        "position": game.position,
        "game": game,
        "step": st.Game(7).step(closest),
        "tally": table.tally,
        "simulate": results,
        "split": split,
        "group": split.groups[0],
        "compare": comparison,
        "difference": comparison.differences["king_pile"],
        "chance": st.chance(lambda ranks: ranks[0] == 1, 20),
        "sample": st.sample(first_ace, 20),
        "advice": st.advise(st.Game(7)),
        "option": st.advise(st.Game(7))[0],
        "solve": st.solve(game),
        "review": story,
        "decision": story.decisions[0],
        "mistake": story.mistakes[0],
        "odds": st.odds.wait(st.Game(7), 1),
        "wait": st.odds.wait_distribution(st.Game(7), 1),
        "collect": work,
        "entry": work.finished[0],
        "problem": work.problems[0],
        "standing": work.leaderboard[0],
        "disagreement": work.disagreements()[0],
    }
