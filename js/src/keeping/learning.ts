/** What the browser knows of a player's learning: the first lesson, and progress with puzzles. */
import type { Exercise, Progress } from "../table/protocol";
import { hasFields, type Shelf } from "./shelf";

export class Learning {
  private told: string | undefined;

  constructor(private readonly shelf: Shelf) {}

  get hasSeenLesson(): boolean {
    return this.shelf.readOne("learning", "lesson") === true;
  }

  get progress(): Progress | null {
    const kept = this.shelf.readOne("learning", "puzzles");
    return hasFields(kept, { seed: "number", score: "number" }) ? (kept as Progress) : null;
  }

  /** As with games, the first snapshot is only noted, and only a change is written. */
  follow(exercise: Exercise | null): void {
    const before = this.told;
    this.told = JSON.stringify([exercise?.kind, exercise?.progress]);
    if (!before || before === this.told) return;
    if (exercise?.kind === "lesson") this.shelf.write("learning", "lesson", true);
    if (exercise?.progress) this.shelf.write("learning", "puzzles", exercise.progress);
  }
}
