"""The calls from a page of the site to `_hosts/pages/worker.py`. All of it travels as JSON."""

from typing import TypeAlias, TypedDict

from ..gradebook.protocol import File

Task: TypeAlias = dict[str, object]  # Plain data that says what to open. Only Python looks inside.


class Links(TypedDict):
    title: str
    students: str
    marking: str
    qr: str | None  # A picture's address, or null if the link is too long for one.
    secret: bool  # Whether the students' link leaves out answers that the other holds.


class Open(TypedDict):
    task: Task | str  # A string is the end of a link.
    language: str


class Receive(TypedDict):
    batch: object


class SetWork(TypedDict):
    form: Task
    home: str


class LinksIn(TypedDict):
    link: str
    home: str


class OpenBook(TypedDict):
    file: File | None  # Null begins an empty one.


class Choose(TypedDict):
    task: Task | str


class Calls(TypedDict):
    """Each method's parameters, and its result."""

    open: tuple[Open, str]
    receive: tuple[Receive, None]
    set_work: tuple[SetWork, Links]
    links_in: tuple[LinksIn, Links]
    open_book: tuple[OpenBook, None]
    choose: tuple[Choose, None]
    save_book: tuple[dict[str, object], File]
