import type { QuestionBlock, Snapshot } from "./protocol";

export function questionsOf({ blocks }: Snapshot): Array<QuestionBlock & { part: number }> {
  return blocks.flatMap((block, part) => (block.kind === "question" ? { ...block, part } : []));
}

export function progress(state: Snapshot): { done: number; total: number } {
  const questions = questionsOf(state);
  return { done: questions.filter(({ isAnswered }) => isAnswered).length, total: questions.length };
}
