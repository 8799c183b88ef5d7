/** What the teacher has typed. It lasts through a reload, but not a handing over: it holds answers. */
import { hasFields, Shelf } from "../../keeping/shelf";
import type { Sheet, TeacherConfig } from "../config";
import { language, say } from "../language";
import type { Links } from "../protocol";
import { type Python, Refused } from "../python";

export interface DraftQuestion {
  kind: "number" | "choice" | "written" | "prediction";
  text: string;
  answer: string;
  tolerance: string;
  unit: string;
  /** "any", "simplest", or a number of decimal places. */
  form: string;
  /** One on each line. */
  choices: string;
  right: string;
}

export function newSeed(): number {
  return Math.floor(Math.random() * 1e9);
}

export function newQuestion(): DraftQuestion {
  return {
    kind: "number",
    text: "",
    answer: "",
    tolerance: "",
    unit: "",
    form: "any",
    choices: "",
    right: "",
  };
}

function newDraft() {
  return {
    tab: "set" as "set" | "mark",
    kind: "worksheet" as "worksheet" | "deals" | "questions",
    sheet: "0",
    title: "",
    text: "",
    count: "3",
    difficulty: "easy",
    /** It picks the deals, so that the same form makes the same links again. */
    seed: newSeed(),
    undo: true,
    hints: false,
    odds: true,
    questions: [newQuestion()],
    check: true,
    links: null as Links | null,
    /** The marking link that was last made, and whether the one before it was another. */
    lastMade: "",
    isChanged: false,
    marked: "",
    lesson: "0",
  };
}

export type Draft = ReturnType<typeof newDraft>;

export class Teacher {
  private readonly tab = new Shelf(() => sessionStorage);
  readonly draft: Draft = newDraft();
  /** The work in the marking link by which this page was opened. */
  linked: Links | null = null;
  /** The name of the button whose work is under way, and of the one whose work went wrong. */
  busy: string | null = null;
  problem: { at: string; says: string } | null = null;
  copied: string | null = null;

  constructor(
    private readonly config: TeacherConfig,
    readonly python: Python,
    readonly draw: () => void,
  ) {
    const kept = this.tab.readOne("site", "draft");
    if (hasFields(kept, { questions: "object" })) Object.assign(this.draft, kept);
    this.draft.questions = this.draft.questions.map((each) => ({ ...newQuestion(), ...each }));
  }

  get sheets(): Sheet[] {
    return [...this.config.own, ...(this.config.ours[language()] ?? [])];
  }

  get exercises(): Array<Omit<Sheet, "address">> {
    return this.config.exercises[language()] ?? [];
  }

  keep(): void {
    this.tab.write("site", "draft", this.draft);
    this.draw();
  }

  /** A link is never left beside a form that it no longer matches. */
  edited(): void {
    if (this.draft.tab === "set") this.draft.links = null;
    this.problem = this.copied = null;
    this.keep();
  }

  async work(name: string, job: () => Promise<void>): Promise<void> {
    if (this.busy) return;
    this.busy = name;
    this.problem = null;
    this.draw();
    try {
      await job();
    } catch (error) {
      this.problem = {
        at: name,
        says: error instanceof Refused ? error.message : say("pages.fault"),
      };
    }
    this.busy = null;
    this.keep();
    document.querySelector(".problem")?.scrollIntoView({ block: "nearest" });
  }
}
