/** What a student has typed and not yet sent. */
import type { Shelf } from "../keeping/shelf";
import type { Block, Snapshot } from "./protocol";

/** Each block with its part's id. */
export function partsOf({ blocks, parts }: Snapshot): [string, Block][] {
  return blocks.map((block, at) => [parts[at] ?? "", block]);
}

/** A draft stays in its box when the teacher mends the question's wording. */
export function followingMoves(drafts: Record<string, string>, { moved }: Snapshot) {
  return Object.fromEntries(
    Object.entries(drafts).map(([part, typed]) => [moved[part] ?? part, typed]),
  );
}

/** By part. */
export function draftsUnder(shelf: Shelf, key: string): Record<string, string> {
  const pairs = Object.entries(shelf.readOne("draft", key) ?? {});
  return Object.fromEntries(pairs.filter(([, typed]) => typeof typed === "string"));
}

/** The draft, if Python has not had it and it could still have mattered. */
export function leftInTheBox(block: Block, draft = ""): string {
  if (block.kind !== "question" || block.mark === "right") return "";
  return draft.trim() === block.typed ? "" : draft.trim();
}
