"""Makes the links for the work that a teacher has set."""

from typing import TypedDict

from ..._base.errors import BadInput, quoted, whole_number
from ..._link.table.assignment import MOST_DEALS
from ..._simulation.pick_deal import pick_deal
from .links import write_link
from .tasks import Task, opened

_ANSWERS = ("answer", "tolerance")


class Links(TypedDict):
    title: str
    students: str
    marking: str
    qr: str | None
    secret: bool


def task_from(form: Task) -> Task:
    """The form is the task itself, but for its deals, which are picked here, and its blanks."""
    task = dict(form)
    if task["kind"] == "deals":
        count, difficulty = task.pop("count"), task.pop("difficulty")
        deals: set[int] = set()
        while len(deals) < whole_number("count", count, 1, MOST_DEALS):
            deals.add(pick_deal(difficulty))
        task["deals"] = sorted(deals)
    elif task["kind"] == "questions":
        task["questions"] = [
            {key: value for key, value in question.items() if key != "tolerance" or value.strip()}
            for question in task["questions"]
        ]
    return task


def links_to(task: Task, home: str) -> Links:
    title, students = opened(task).title, _for_students(task)
    address = f"{home}play.html#{write_link(students)}"
    return {
        "title": title,
        "students": address,
        "marking": f"{home}teacher.html#{write_link(task)}",
        "qr": _qr_code(address),
        "secret": students != task,
    }


def check_markable(task: Task) -> None:
    """Marked against the students' link, every answer would pass for a prediction."""
    if task.get("withheld"):
        raise BadInput("site.students_link", value=quoted(opened(task).title))


def _for_students(task: Task) -> Task:
    if task["kind"] != "questions" or task["check"]:
        return task
    asked = [{k: v for k, v in each.items() if k not in _ANSWERS} for each in task["questions"]]
    return task if asked == task["questions"] else {**task, "questions": asked, "withheld": True}


def _qr_code(address: str) -> str | None:
    import segno

    try:
        return str(segno.make_qr(address, error="L").png_data_uri(scale=10))
    except segno.DataOverflowError:
        return None
