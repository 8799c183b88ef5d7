import { partsOf } from "./drafts";
import type { QuestionBlock, Snapshot } from "./protocol";

export function questionsOf(state: Snapshot): Array<QuestionBlock & { part: string }> {
  return partsOf(state).flatMap(([part, block]) =>
    block.kind === "question" ? { ...block, part } : [],
  );
}

export function progress(state: Snapshot): { done: number; total: number } {
  const questions = questionsOf(state);
  return { done: questions.filter(({ isAnswered }) => isAnswered).length, total: questions.length };
}
