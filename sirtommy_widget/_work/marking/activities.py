"""All that a class has been set. It tells an edit of known work from new work."""

import secrets
from collections.abc import Iterable, Mapping, MutableMapping, Sequence
from dataclasses import astuple, replace
from typing import Any

from ..._core.deals import Deal
from ..._core.record import write_record
from ..._core.rules import Rules
from ..experiment import Experiment
from ..question import Question
from ..released import old_id, released_as
from ..work import Work
from ..worksheet import NAMED, Table, Worksheet, aliases_of, id_of
from .activity import Activity, Kind, Link, is_like, starts_of

_HALF = 0.5  # Two copies that share less are different worksheets.


class Activities:
    def __init__(self, stored: MutableMapping[str, Activity], states: Mapping[str, Any]) -> None:
        self.all, self._states = stored, states

    def root(self, key: str) -> Activity:
        """The activity under which this one's work counts."""
        while self.all[key].joins:
            key = self.all[key].joins
        return self.all[key]

    def is_live(self, key: str) -> bool:
        activity = self.all[key]
        return not activity.is_dropped and (not activity.joins or self.is_live(activity.joins))

    @property
    def live(self) -> list[Activity]:
        return [it for it in self.all.values() if self.is_live(it.key)]

    def family(self, key: str) -> list[Activity]:
        """All whose work counts together with this one's."""
        root = self.root(key)
        return [it for it in self.live if self.root(it.key) is root]

    def is_revealed(self, activity: Activity) -> bool:
        return bool(self._states.get(activity.key, {}).get("step") == "answer")

    def keep(self, activity: Activity, **changes: Any) -> Activity:
        if any(getattr(activity, name) != value for name, value in changes.items()):
            activity = replace(activity, **changes)
        if self.all.get(activity.key) is not activity:
            self.all[activity.key] = activity
        return activity

    def add(self, kind: Kind, ids: Sequence[str], **fields: Any) -> Activity:
        return self.keep(Activity(secrets.token_hex(6), kind, ids, **fields))

    def set(self, kind: Kind, sheet: Worksheet) -> Activity:
        """Take the teacher's copy. It edits the activity that it matches, or else is a new one."""
        ids, known = known_by(kind, sheet), self._matching(kind, sheet)
        activity = (known or self.add(kind, [])).with_copy(sheet)
        activity = self.keep(
            activity,
            ids=list(dict.fromkeys([*activity.ids, ids[0]])),
            released={**(released_as(sheet) if kind == "give" else {}), **activity.released},
            **what_counts(activity.sheet),
        )
        if not known:
            self._offer_as_correction(activity)
        for lone in self.live if kind == "give" else [activity]:
            if lone.kind in ("ask", "run"):
                self.keep(lone, joins=self._holder_of(lone, is_latest=lone is activity))
        return self.all[activity.key]

    def for_games(self, deals: Sequence[Deal] | None, rules: Rules | None) -> Activity:
        """The activity for games that come with no worksheet."""
        size = None if rules is None else list(astuple(rules))
        for it in reversed(self.live):
            has_its_deals = set(it.deals) <= set(deals) if it.deals and deals else it.deals == deals
            if it.kind == "play" and it.rules == size and has_its_deals:
                return self.root(it.key) if it.joins else self.keep(it, deals=deals)
        return self.add("play", [], deals=deals, rules=size)

    def for_work(self, work: Work, given: Activity | None) -> Activity:
        """The activity that a student's line is for. `given` is the one that is being collected."""
        outline = work.outlines[-1] if work.outlines else ()
        shares = {
            it.key: max(it.shares(outline), self.root(it.key).shares(outline))
            for it in ([given] if given else []) + self.live[::-1]
            if it.kind == "give" and (work.sheet in it.ids or work.sheet in it.released)
        }
        best = max(shares, key=shares.__getitem__, default=None)
        if best and (shares[best] >= _HALF or work.sheet.startswith(NAMED)):
            found = self.all[best]
        else:
            found = self.add("give", [work.sheet], title=work.title, outline=outline)
            # An earlier release's line has no outline, and so may be for any worksheet.
            if given and (given.key in shares or given.shares(outline) >= _HALF):
                found = self.keep(found, may_join=given.key)
        self.link(self.root(found.key), work.outlines)
        return self.all[found.key]

    def link(self, root: Activity, outlines: Iterable[Sequence[str]]) -> None:
        for outline in outlines:
            root = root.linked(outline, {})
        self.keep(root)

    def join(self, earlier: Activity, later: Activity) -> None:
        """The teacher says that `later` corrects `earlier`."""
        links = {**earlier.links, **later.links}
        if len(earlier.outline) == len(later.outline) == 1:
            links[earlier.outline[0]] = Link(later.outline, "same", 1)
        links = {id: link for id, link in links.items() if id not in later.aliases}
        self.keep(earlier, joins=later.key, may_join="", is_dropped=False)
        later = replace(later, links=links, keys={**earlier.keys, **later.keys})
        self.keep(later.linked(earlier.outline, earlier.as_written))

    def decide(self, activity: Activity, old: str, new: str, *, is_same: bool) -> None:
        """Say whether the question `new` is the one that was asked as `old`."""
        link = activity.links[old]
        others = [id for id in link.to if id != new]
        if others and not is_same and link.state == "open":
            link = link._replace(to=others)
        else:
            link = link._replace(to=[new], state="same" if is_same else "new")
        self.keep(activity, links={**activity.links, old: link})

    def _matching(self, kind: Kind, sheet: Worksheet) -> Activity | None:
        ids = known_by(kind, sheet)
        live = [it for it in reversed(self.live) if it.kind == kind]
        if kind == "play":
            return next((it for it in live if it.sheet and _has_its_deals(it.sheet, sheet)), None)
        live = [it for it in live if set(ids) & set(it.ids)]
        # Another key corrects a question, unless its answer is out or a worksheet has it.
        if kind == "ask":
            same = [it for it in live if self._is_marked_by(it, sheet.questions[0])]
            live = same + [it for it in live if not (self.is_revealed(it) or it.joins)]
        if kind != "give":
            return next(iter(live), None)
        shares = {it.key: it.with_copy(sheet).shares(it.outline, it) for it in live}
        is_sure = ids[0].startswith(NAMED) or any(ids[0] not in it.ids for it in live)
        best = max(shares, key=shares.__getitem__, default=None)
        return self.root(best) if best and (is_sure or shares[best] >= _HALF) else None

    def _is_marked_by(self, lone: Activity, question: Question) -> bool:
        root, (id,) = self.root(lone.key), lone.outline
        now = root.follow(id)[0] or ""
        return root.has_key(now, question) if now in root.questions else lone.has_key(id, question)

    def _holder_of(self, lone: Activity, *, is_latest: bool) -> str:
        """The activity that a lone part's work counts under, if that is not its own."""
        wording, id = next(iter(lone.aliases.items()))
        if lone.joins and self.root(lone.key).follow(id)[0]:
            return lone.joins
        for it in reversed(self.live):
            found = it.aliases.get(wording)
            if it.kind != "give" or it.joins or not found or it.aliases.get(id) != found:
                continue
            may_differ = lone.kind == "run" or not (is_latest or self.is_revealed(lone))
            if may_differ or it.has_key(found, lone.as_written[id]):
                return it.key
        # A part that its worksheet has lost leaves the totals too, until it is set alone again.
        return "" if is_latest else lone.joins

    def _offer_as_correction(self, new: Activity) -> None:
        """Note the latest activity that this one may be a correction of."""

        def may_correct(old: Activity) -> bool:
            if new.kind == "ask":
                return is_like(*old.questions.values(), *new.questions.values())
            has_its_questions = old.outline and new.shares(old.outline) >= _HALF
            return old.title == new.title or bool(new.outline and has_its_questions)

        for old in reversed(self.live if new.kind in ("ask", "give") else []):
            if old.kind == new.kind and old is not new and not old.joins and may_correct(old):
                self.keep(old, may_join=new.key)
                return


def known_by(kind: Kind, sheet: Worksheet) -> list[str]:
    """Its id, and then those under which an earlier release may have stored it."""
    part = sheet.parts[0]
    if kind == "give":
        return [id_of(sheet), *released_as(sheet)]
    if isinstance(part, Table):
        start = part.starts[0]
        return [repr(tuple(start.layout.position)) if start.is_random else write_record(start)]
    if isinstance(part, Experiment):
        return [part.id, old_id(part)]
    return list(aliases_of(sheet))[:1]  # Alone, a question goes by its wording.


def what_counts(sheet: Worksheet | None) -> dict[str, Any]:
    """The rules and the deals that it sets. A lone deal may be another in each student's copy."""
    tables = [part for part in sheet.parts if isinstance(part, Table)] if sheet else []
    rules = {start.rules for start in starts_of(sheet)}
    if len(rules) != 1:
        return {"rules": None, "deals": None}
    deals = [start.deal for start in starts_of(sheet)]
    is_set = all(table.is_set for table in tables)
    return {"rules": list(astuple(*rules)), "deals": deals if is_set else None}


def _has_its_deals(old: Worksheet, new: Worksheet) -> bool:
    """Deals may be added or reordered. One that was picked at random stands for any other."""
    before, after = (
        [start.rules if start.is_random else start for start in starts_of(it)] for it in (old, new)
    )
    return all(before.count(start) <= after.count(start) for start in before)
