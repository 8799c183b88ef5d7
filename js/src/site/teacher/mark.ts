/** Marking: what the class handed in goes to Python in this browser, and nowhere else. */
import { html, nothing } from "lit-html";
import { say } from "../language";
import type { Book } from "./book";
import { action, outcome, select, tie, titled } from "./fields";
import { linksCard } from "./links";
import type { Teacher } from "./state";

export const LINKED = "linked";
const ANY_GAMES = "games";
const A_LESSON = "lesson";

export function marking(teacher: Teacher, book: Book) {
  const { draft, linked, sheets, exercises } = teacher;
  const works: Array<[string, string]> = [
    linked ? [LINKED, linked.title] : ["", say("pages.choose")],
    ...titled(sheets),
    [ANY_GAMES, say("pages.any_games")],
    [A_LESSON, say("pages.a_lesson")],
  ];
  const isLinked = linked && draft.marked === LINKED;
  const isLesson = draft.marked === A_LESSON;
  const chosen = isLesson
    ? exercises[Number(draft.lesson)]
    : sheets[Number.parseInt(draft.marked, 10)];
  const task = chosen?.task ?? { kind: "game" };
  if (teacher.busy !== "link") book.follow(isLinked ? location.hash.slice(1) : task);
  const open = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    const [file] = input.files ?? [];
    if (file) teacher.work("open_book", () => book.open(file));
    input.value = ""; // so that the same file can be chosen again
  };
  const choose = () => document.querySelector<HTMLElement>("[name=book]")?.click();
  const save = () => teacher.work("save_book", () => book.save());
  return html`${outcome(teacher, "link")}
    ${select(say("pages.which_work"), tie(teacher, draft, "marked"), works)}
    ${isLesson ? select(say("pages.which_lesson"), tie(teacher, draft, "lesson"), titled(exercises)) : nothing}
    ${
      isLinked
        ? html`<details><summary>${say("pages.links_again")}</summary>${linksCard(teacher, linked)}</details>`
        : html`<p class="dim">${say("pages.open_marking_link")}</p>`
    }
    <div class="row">
      <input type="file" name="book" accept=".room" hidden @change=${open} />
      ${action(teacher, "open_book", choose, false)} ${action(teacher, "save_book", save, book.isUnsaved)}
      <span class="dim" role="status">${say(book.isUnsaved ? "pages.unsaved" : "pages.private")}</span>
    </div>
    ${outcome(teacher, "open_book", "save_book")} ${book.host}`;
}
