"""`sirtommy teach`, and the projector's address."""

import http.client
import json
import random
from contextlib import closing
from urllib.parse import urlsplit

import pytest

import sirtommy_widget as st
from sirtommy_widget._hosts.room.address import checked_wishes
from sirtommy_widget._hosts.room.command import desk_for
from tests.room.people import JUNK, PATIENCE, Student, spoiled, until

OWN = 'import sirtommy_widget as st\nsheet = st.Worksheet("Own", [st.Question("{}", 4)])'


def request(url, method="POST", body="{}", **headers):
    address = urlsplit(url)
    headers = {"Origin": f"http://{address.netloc}"} | headers
    with closing(http.client.HTTPConnection(address.netloc, timeout=PATIENCE)) as connection:
        connection.request(method, address.path, body, {k: v for k, v in headers.items() if v})
        response = connection.getresponse()
        return response.status, response.read().decode()


class Page:
    def __init__(self, url, view="room"):
        self.url, self.seq = url + view, 0

    def look(self, batch=None):
        def answer():
            return request(self.url, body=json.dumps({"batch": batch}))[1]

        return json.loads(until(answer))["snapshot"]

    def click(self, type, **fields):
        self.seq += 1
        action = {"seq": self.seq, "epoch": 0, "type": type, **fields}
        batch = {"client": "page", "actions": [action]}
        until(lambda: self.look(batch)["acknowledged"].get("page") == self.seq)
        return self.look()


@pytest.fixture
def server(tmp_path):
    (own := tmp_path / "own.py").write_text(OWN.format("How many siuts?"))
    with desk_for(tmp_path / "9B.room", [own], checked_wishes("127.0.0.1", None, None)) as server:
        yield server


def test_a_teacher_sets_work_mends_it_and_closes_the_room_with_no_code(server, tmp_path):
    desk = Page(server.url)
    state = desk.click("roster", text="Anna Lee\nBo Smith")
    anna = Student(state["url"], "Anna Lee")
    desk.click("give", sheet="0/sheet")
    anna.hear()
    anna.answer("4")
    (tmp_path / "own.py").write_text(OWN.format("How many suits?"))
    assert "suits" in desk.click("give", sheet="0/sheet")["shown"]["columns"][0]["html"]
    assert "Bo Smith" in desk.click("print", sheet="0/sheet")["desk"]["printed"]
    assert "&lt;b&gt;" in desk.click("ask", text="<b>?", answer="1/2", choices="")["shown"]["html"]
    anna.hear()
    anna.answer("50%")
    played = desk.click("play", count=2, difficulty="easy", hints=False, undo=False)
    assert len(played["shown"]["players"][0]["games"]) == 2
    desk.click("close")
    until(lambda: desk.look()["ended"])
    assert "Anna Lee" in json.dumps(Page(server.url, "gradebook").look())
    assert [it.right for it in st.Gradebook(tmp_path / "9B.room").answers] == [True, True]


def test_a_pasted_list_of_names_keeps_the_rosters_columns(tmp_path):
    st.Gradebook(tmp_path / "9B.room", roster="Name,Email\nAnna Lee,anna@example.org\n")
    book = st.Gradebook(tmp_path / "9B.room", roster="Anna Lee\nBo Smith\n")
    book.to_csv(tmp_path / "marks.csv")
    assert "anna@example.org" in (tmp_path / "marks.csv").read_text(encoding="utf-8-sig")


def test_the_projector_takes_no_action_and_gets_no_name_until_the_desk_puts_one_there(server):
    desk = Page(server.url)
    state = desk.click("give", sheet="0/sheet")
    Student(state["url"], "Anna Lee").answer("5")
    Student(state["url"], "Anna Lee")
    projector = Page(state["desk"]["projector"])
    shown = projector.click("names", on=True)
    assert (shown["refusal"] is not None, len(shown["shown"]["rows"])) == (True, 1)
    assert not any(secret in json.dumps(shown) for secret in ("Anna", server.secret))
    assert request(state["desk"]["projector"] + "gradebook")[0] == 400
    desk.click("names", on=True)
    until(lambda: "Anna" in json.dumps(projector.look()))


def test_the_desk_needs_its_secret_its_host_and_its_origin(server):
    state, url = Page(server.url).look(), server.url + "room"
    students, projector = urlsplit(state["url"]), urlsplit(state["desk"]["projector"])
    assert server.host.startswith("127.0.0.1:")
    assert len({server.host, students.netloc, projector.netloc}) == 3
    for address, headers in [
        (f"http://{server.host}{students.path}/room", {}),
        (f"http://{server.host}{projector.path}room", {}),
        (f"http://{server.host}/room", {}),
        (f"http://{students.netloc}/{server.secret}/room", {}),
        (f"http://{students.netloc}/{server.secret}/room", {"Host": server.host}),
        (f"{state['url']}/room", {}),
        (f"{state['url']}/desk.js", {}),
        (url, {"Host": "rebound.example"}),
        (url, {"X-Forwarded-For": "192.0.2.1"}),
        (url, {"Forwarded": "for=192.0.2.1"}),
    ]:
        for method in ("GET", "POST"):
            assert request(address, method, **headers)[0] in (404, 405)
    for origin in (None, "null", f"http://{students.netloc}", f"http://{projector.netloc}"):
        assert request(url, Origin=origin)[0] == 403
    assert request(server.url, "GET", None, Origin=None)[0] == 200


@pytest.mark.long
def test_no_message_breaks_the_desk(server, caplog):
    dice, desk = random.Random(28), Page(server.url)
    Student(desk.click("give", sheet="0/sheet")["url"], "Anna Lee").answer("4")
    until(lambda: desk.look()["people"])
    for body in ("", "[]", "{" * 9999, "[" * 9999, "\x00"):
        assert request(desk.url, body=body)[0] == 400
    state = desk.look()
    for seq in range(1, 400):
        known, seat = state["desk"], state["desk"]["people"][0]["seat"]
        stamp, activity = {"stamp": known["stamp"]}, dice.choice(known["activities"])["key"]
        kind, fields = dice.choice(
            [
                *((kind, stamp) for kind in ("next", "next", "back", "own_pace")),
                *((kind, {"on": seq % 2 == 0}) for kind in ("pause", "link", "names", "lock")),
                *(
                    (kind, {"activity": activity})
                    for kind in ("resume", "reset", "drop", "restore")
                ),
                *((kind, {"sheet": "0/sheet"}) for kind in ("teach", "give", "print")),
                *((kind, {"seat": seat}) for kind in ("remove", "bring_back")),
                ("rename", {"seat": seat, "name": "Bo"}),
                ("roster", {"text": "Anna Lee"}),
                ("step", {"to": "spread"}),
                ("admit", {"number": 10}),
                ("decide", {"offer": activity, "same": True}),
                ("ask", {"text": "Why?", "answer": "1", "choices": "1\n2"}),
                ("play", {"count": 1, "difficulty": "none", "hints": True, "undo": True}),
            ]
        )
        action = {"seq": seq, "epoch": 0, "type": kind, **fields}
        action |= {name: dice.choice(JUNK) for name in fields if dice.random() < 0.25}
        batch = spoiled({"client": "fuzz", "actions": [action]}, dice)
        for view in ("gradebook", "room"):
            assert request(server.url + view, body=json.dumps({"batch": batch}))[0] in (200, 204)
        state = desk.look()
    assert not state["ended"]
    assert caplog.records == []


def test_a_broken_file_is_refused_in_words_that_the_page_need_not_know(server, tmp_path):
    (tmp_path / "own.py").write_text("sheet = 'unclosed")
    says = Page(server.url).click("teach", sheet="0/sheet")["refusal"]["says"]
    assert says["key"] == "screen.refused"
    assert "own.py could not be read (SyntaxError" in says["params"]["cause"]
