"""Who is in the room. A seat is known by its number, and belongs to one of the book's students."""

import hashlib
from dataclasses import replace

from ..._core.errors import BadInput, quoted
from ..._core.names import checked_name, words_of
from ..._work.marking.book import Book, Paper, Seat
from ..._work.marking.students import Student
from .gate import MOST_SEATS

_MOST_MATCHES = 6
_SHORTEST_BEGINNING = 3


def key_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


class Seats:
    def __init__(self, book: Book) -> None:
        self._book, self.all = book, book.seats

    @property
    def taken(self) -> list[str]:
        return [id for id, seat in self.all.items() if not seat.is_removed]

    @property
    def listed(self) -> list[str]:
        return list(self._book.students.roster.people)

    def name(self, seat: str) -> str:
        return self._book.students[self.all[seat].student].name

    def with_key(self, key: str) -> str | None:
        return next((id for id, seat in self.all.items() if seat.key == key), None)

    def called(self, name: str) -> str | None:
        students = self._book.students
        student = students.find(name)
        taken = {students.real(self.all[id].student): id for id in reversed(self.taken)}
        return student and taken.get(students.real(student))

    def matches(self, typed: str) -> list[str]:
        """The roster's names that a student may be typing. The whole list is never given out."""
        roster = self._book.students.roster
        if listed := roster.student(typed):
            return [listed]
        words = words_of(typed, accents=False)
        is_enough = any(len(word) >= _SHORTEST_BEGINNING for word in words)

        def fits(own: list[str]) -> bool:
            begun = all(any(whole.startswith(word) for whole in own) for word in words)
            return begun and (is_enough or any(word in own for word in words if len(word) > 1))

        return [name for name, own in roster.words.items() if fits(own)][:_MOST_MATCHES]

    def allowed_name(self, typed: object) -> str:
        """With a roster, it is one on it, or one that has a seat already."""
        name, students = checked_name(typed), self._book.students
        student = students.find(name)
        if student and students[student].place is not None:
            return students[student].name
        if students.roster.people and not self.called(name):
            raise BadInput("seat.not_listed")
        return name

    def add(self, name: str, key: str) -> str:
        self._check_space("seat.full")
        id = str(len(self.all) + 1)
        self.all[id] = Seat(self._student(name), key, name)
        return id

    def rename(self, seat: str, typed: object) -> None:
        """The seat's work and its marks go to the student of that name."""
        book, name = self._book, checked_name(typed)
        self._check_free(name, seat)
        old, new = book.students.real(self.all[seat].student), self._student(name)
        if new == old and book.students[old].place is None:
            book.students.change(old, name=name)
        papers = self.papers_of(seat)
        done = {book.activities.root(paper.activity).key for paper in papers}
        for id, mark in list(book.marks.items()):
            is_on_its_work = book.activities.root(mark.activity).key in done
            if is_on_its_work and book.students.real(mark.student) == old:
                book.marks[id] = mark._replace(student=new)
        has_lines = any(book.student_of(it) == old for it in book.papers.values() if not it.seat)
        if has_lines and new != old and book.students[old].place is None:
            book.students.change(old, same_as=new)
        # Once a question may have been on the screen, its numbers must stay.
        self.change(seat, student=new, asked_as=self.all[seat].asked_as if papers else name)

    def papers_of(self, seat: str) -> list[Paper]:
        papers = (self._book.papers.get(f"{key}/{seat}") for key in self._book.activities.all)
        return [paper for paper in papers if paper]

    def change(self, seat: str, **fields: str | bool) -> None:
        self.all[seat] = replace(self.all[seat], **fields)  # type: ignore[arg-type]

    def bring_back(self, seat: str) -> None:
        self._check_free(self.name(seat), seat)
        self._check_space("room.no_seat")
        self.change(seat, is_removed=False)

    def _student(self, name: str) -> str:
        students = self._book.students
        return students.real(students.find(name) or students.add(Student(name)))

    def _check_free(self, name: str, seat: str) -> None:
        if self.called(name) not in (None, seat):
            raise BadInput("room.name_taken", name=quoted(name))

    def _check_space(self, refusal: str) -> None:
        if len(self.taken) >= MOST_SEATS:
            raise BadInput(refusal, most=MOST_SEATS)
