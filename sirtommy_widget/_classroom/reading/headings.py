"""What a column's heading says that it holds. Only a whole heading counts, never a word in one."""

import re

from ..._base.names import folded

_POLITE = re.compile(
    r"\b(?:please|enter|type|write|paste|what|is|are|your|you|the|here|and class|и класс"
    r"|введите|укажите|напишите|вставьте|ваш[аеи]?|тво[яеи]|сво[еюи]|как|вас|тебя|вы|ты)\b"
)
_PERSON = (
    "(?:student|pupil|player|participant|learner"
    "|ученика?|учащийся|учащегося|обучающийся|обучающегося|студента?|игрока?|участника?)"
)
_GIVEN = "(?:first|given) ?names?|first|forenames?|vorname|prenom|imie"
_FAMILY = "(?:last|family) ?name|last|surname|фамилия|прізвище|nachname|apellidos?|cognome|nazwisko"
_MIDDLE = "middle ?name|patronymic|отчество"
_NAME = "(?:full ?)?names?|полное имя|имя|ім я|ф ?и ?о?|піб|зовут|nombre|nome?"
_ANY_PART = f"(?:{_GIVEN}|{_FAMILY}|{_MIDDLE}|{_NAME})"
_OF_A_PERSON = rf"(?:{_PERSON}(?: ?s)? ?)?(?:{{}})(?: (?:of )?{_PERSON})?"
_KINDS = {
    "given": _OF_A_PERSON.format(_GIVEN),
    "family": _OF_A_PERSON.format(_FAMILY),
    "middle": _OF_A_PERSON.format(_MIDDLE),
    "name": _OF_A_PERSON.format(f"{_ANY_PART}(?: (?:and |и |y |et )?{_ANY_PART})*"),
    "person": f"{_PERSON}s?|ученики|учащиеся|студенты|who|кто",
    "address": r"e ?mail(?: address)?|(?:адрес )?(?:электронн\w+ |эл )?почт[аы]",
    "login": "user ?name|login|sis login id|имя пользователя|логин",
    "number": "sid|student (?:id|number)|id number|sis user id|индивидуальныи номер",
    "group": "(?:student )?(?:class|group|section)|класс|группа",
    "role": "roles?|рол[ьи]",
    "time": "time ?stamp|(?:completion|submission) (?:time|date)"
    "|(?:submitted|completed)(?: at| on)?|last modified submission"
    "|завершено|отметка времени|время (?:создания|отправки|выполнения|завершения)",
    "date": "(?:date|time|дата|время)(?: (?:and |и )?(?:time|время))?",
    "game": r"(?:hand in )?(?:(?:record|game|line|answer)s?|запис[ьи]|парти[яи]|строка|ответ)",
}
_PATTERNS = {kind: re.compile(pattern.replace("й", "и")) for kind, pattern in _KINDS.items()}

NAME_KINDS = ("given", "family", "middle", "name", "person")
ACCOUNT_KINDS = ("address", "login", "number", "group")


def kind_of(heading: str) -> str:
    """One of the kinds above, or "". A form's "What is your name? (required)" is "name"."""
    text = re.sub(r"\(required\)|\(обязательно\)|[\W\d_]+", " ", folded(heading, accents=False))
    text = " ".join(_POLITE.sub("", text).split())
    # "Name (as on the register)" is a name, where "Name (of your team)" is not.
    short = re.sub(r"\s*\((?!of |for )[^)]*\)\W*$", "", heading)
    found = next((kind for kind, pattern in _PATTERNS.items() if pattern.fullmatch(text)), "")
    if found in ("person", "group") and re.search(r"\d", heading):  # "Student 7" is a value
        return ""
    return found or (kind_of(short) if short != heading else "")
