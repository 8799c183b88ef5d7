/** The teacher's page: set work, and mark it. */
import { html, render } from "lit-html";
import { absolute, type TeacherConfig } from "../config";
import { claimVisit } from "../desks";
import { entitle, homeLink, languageSwitch, waiting } from "../frame";
import { say, speak } from "../language";
import { Python } from "../python";
import { Book } from "./book";
import { LINKED, marking } from "./mark";
import { setting } from "./set";
import { Teacher } from "./state";

export function teacherPage(config: TeacherConfig): void {
  const tab = (name: "set" | "mark") => {
    const open = () => {
      teacher.draft.tab = name;
      teacher.keep();
    };
    return html`<button type="button" data-name=${name} aria-pressed=${teacher.draft.tab === name}
      @click=${open}>${say(`pages.tab_${name}`)}</button>`;
  };
  const draw = () => {
    entitle(say("pages.for_teachers"));
    render(
      html`<header class="felt">
          <nav class="bar">${homeLink()}${languageSwitch(draw)}</nav>
          <div class="column heading">
            <h1>${say("pages.for_teachers")}</h1>
            <p>${say("pages.teacher_lead")}</p>
            <div class="tabs">${tab("set")}${tab("mark")}</div>
          </div>
        </header>
        <main class="column">${teacher.draft.tab === "set" ? setting(teacher) : marking(teacher, book)}</main>
        <div class="toast">${waiting(teacher.python)}</div>`,
      document.body,
    );
  };
  const followLink = async () => {
    // The Back button must not lead the next student to a marking link.
    if (!claimVisit()) return location.replace("./");
    const link = location.hash.slice(1);
    teacher.linked = null;
    if (!link) return draw();
    Object.assign(teacher.draft, { tab: "mark", marked: LINKED });
    scrollTo(0, 0);
    await teacher.work("link", async () => {
      teacher.linked = await teacher.python.call("links_in", { link, home: absolute(".") });
    });
  };

  speak();
  const teacher = new Teacher(config, new Python(config.python, draw), draw);
  const book = new Book(teacher);
  addEventListener("hashchange", followLink);
  // A file dropped beside its box would replace the page.
  for (const name of ["dragover", "drop"]) {
    addEventListener(name, (event) => {
      if ((event as DragEvent).dataTransfer?.types.includes("Files")) event.preventDefault();
    });
  }
  followLink();
}
